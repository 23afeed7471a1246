import { Activity, Eye, Inbox, Layers, Newspaper, ScrollText, Send, Settings } from "lucide-react";
import type { Overview } from "@/lib/workspaces/overview";

const SECTIONS = [
  { path: "inbox", label: "Inbox", Icon: Inbox },
  { path: "following", label: "Following", Icon: Eye },
  { path: "stacks", label: "Stacks", Icon: Layers },
  { path: "destinations", label: "Destinations", Icon: Send },
  { path: "deliveries", label: "Deliveries", Icon: ScrollText },
  { path: "newsletters", label: "Newsletters", Icon: Newspaper },
  { path: "settings", label: "Settings", Icon: Settings },
  { path: "operator", label: "Operator", Icon: Activity },
];

export const sectionsFor = ({ user, workspace }: Pick<Overview, "user" | "workspace">) =>
  SECTIONS.filter(
    ({ path }) => user.isOperator || (path === "newsletters" ? workspace.newsletters : path !== "operator"),
  );
