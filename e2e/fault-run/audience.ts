// Who follows what, written straight to the database.
import pLimit from "p-limit";
import { configure } from "@/lib/platform/config";
import { db } from "@/lib/platform/db";
import { forgetSingletons } from "@/lib/platform/singleton";
import { createMember } from "../support/members";
import { followAll } from "../support/projects";
import type { Random } from "../support/random";
import { addReaders, addTopic } from "../support/readers";
import { addSubscribers } from "../support/subscribers";
import { CHAT_CHANNELS, openChats, type Recipient } from "./recipients";
import type { Stage } from "./stage";

export interface Audience {
  /** Addresses that follow every project. Every third has a daily digest. */
  followers: number;
  /** Of the newsletter. The followers are among them. */
  readers: number;
  /** On each channel but mail. Each follows a repository and a package. */
  rooms: number;
}

export const REPOSITORIES = ["acme/a", "acme/b", "acme/c"];
export const PACKAGES = ["lib-a", "lib-b", "lib-c"];

async function write(stage: Stage, audience: Audience, random: Random) {
  const { DATABASE_URL: url } = stage.settings;
  await followAll(url, "github", REPOSITORIES, "first@example.com");
  await followAll(url, "npm", PACKAGES, "second@example.com");
  const projects = await db().project.findMany({ orderBy: { id: "asc" } });
  for (const { key } of projects) await addSubscribers(url, key, audience.followers);
  // Those two only made the projects, which would be tidied away if they had no follower for a moment.
  await db().destination.deleteMany({ where: { addressId: null } });
  await db().$executeRaw`
    UPDATE "Destination" SET pace = '{"every": "day", "at": "09:00", "timeZone": "UTC"}' WHERE id % 3 = 0`;
  const topic = await addTopic();
  await addReaders(topic.id, audience.readers);

  const member = await createMember();
  const addRoom = await openChats(stage, member.workspaceId);
  const roomsByProject = projects.map((): Recipient[] => []);
  const stackRooms = [];
  for (const channel of audience.rooms ? CHAT_CHANNELS : []) {
    // ntfy takes only a message every five seconds from one sender.
    for (let left = Math.min(audience.rooms, channel === "ntfy" ? 2 : Infinity); left > 0; left--) {
      const room = await addRoom(channel);
      for (const index of [random(REPOSITORIES.length), REPOSITORIES.length + random(PACKAGES.length)]) {
        const { id: projectId, followedSince: confirmedAt } = projects[index]!;
        await db().subscription.create({
          data: { projectId, destinationId: room.id, status: "active", confirmedAt },
        });
        roomsByProject[index]!.push(room);
      }
    }
    stackRooms.push(await addRoom(channel));
  }
  return { topic, member, roomsByProject, stackRooms };
}

/** This process has one set of settings and one database client, and two runs may be setting up. */
const inTurn = pLimit(1);

export const addAudience = (stage: Stage, audience: Audience, random: Random) =>
  inTurn(() => {
    configure({ ...stage.settings, BASE_URL: "" });
    return write(stage, audience, random).finally(async () => {
      await db().$disconnect();
      forgetSingletons("db", "pool");
    });
  });
