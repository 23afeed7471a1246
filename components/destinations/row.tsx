import { useCall } from "@/components/dashboard/use-call";
import { useWorkspace } from "@/components/dashboard/workspace";
import { Until } from "@/components/deliveries/history";
import { PaceLine } from "@/components/pace/pace-line";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { MenuItem, MenuLink, RowMenu } from "@/components/ui/menu";
import { Notice } from "@/components/ui/notice";
import type { DeliveryView } from "@/lib/delivery-log/load-deliveries";
import type { DestinationView } from "@/lib/destinations/list-destinations";
import { countOf } from "./count-of";
import { FirstUse } from "./first-use";
import { ICONS } from "./icons";

const STATES = {
  verified: ["Verified", "good"],
  waiting: ["Waiting", "accent"],
  failing: ["Failing", "danger"],
  disabled: ["Disabled", "danger"],
} as const;

function describe(destination: DestinationView) {
  if (destination.state === "waiting") return "Gets alerts once someone there opens the link and agrees.";
  const note =
    destination.channel === "inbox"
      ? "Shown here, and sent nowhere"
      : destination.own && "Your sign-in address";
  return [countOf(destination, 1000), note].filter(Boolean).join(" · ");
}

interface Props {
  destination: DestinationView;
  inbox: DestinationView;
  onTest(delivery: DeliveryView): void;
  /** For one that was added by a URL or a token. */
  onChangeAddress?(): void;
  /** For one that has a signing secret. */
  onRotate?(): void;
  onRemove(): void;
}

export function DestinationRow({ destination, inbox, onTest, onChangeAddress, onRotate, onRemove }: Props) {
  const { api, base } = useWorkspace();
  const { call, pending } = useCall();
  const { id, channel, label, own, state, problem, projects, stacks } = destination;
  const Icon = ICONS[channel] ?? ICONS.other;
  const [stateName, tone] = STATES[state];
  const isInbox = channel === "inbox";

  const resend = () =>
    call("POST", `${api}/destinations/${id}/verification`, undefined, { success: `Asked ${label} again` });
  async function test() {
    const delivery = await call<DeliveryView>("POST", `${api}/destinations/${id}/test`);
    if (delivery) onTest(delivery);
  }

  return (
    <li className="grid grid-cols-1 gap-3 p-4">
      <div className="flex flex-wrap items-center gap-3">
        <span className="grid size-9 place-items-center rounded-lg border text-muted">
          <Icon />
        </span>
        <div className="min-w-0 flex-1 basis-48">
          <div className="flex flex-wrap items-center gap-x-2">
            <strong>{isInbox ? "Inbox" : label}</strong>
            {!isInbox && (
              <Badge tone={tone}>{channel !== "email" && state === "verified" ? "Active" : stateName}</Badge>
            )}
          </div>
          <p className="text-small text-muted">{describe(destination)}</p>
          {!isInbox && <PaceLine destination={destination} />}
        </div>
        {!isInbox && (
          <div className="flex items-center gap-1 max-sm:ml-12">
            <Button
              variant="secondary"
              size="small"
              disabled={pending}
              onClick={state === "waiting" ? resend : test}
            >
              {state === "waiting" ? "Resend the link" : "Send a test"}
            </Button>
            <RowMenu label={`More for ${label}`}>
              <MenuLink href={`${base}/deliveries?destinationId=${id}`}>See its deliveries</MenuLink>
              {onChangeAddress && <MenuItem onSelect={onChangeAddress}>Change its address</MenuItem>}
              {onRotate && <MenuItem onSelect={onRotate}>Rotate its secret</MenuItem>}
              {!own && (
                <MenuItem danger onSelect={onRemove}>
                  Remove
                </MenuItem>
              )}
            </RowMenu>
          </div>
        )}
      </div>
      {!isInbox && state === "verified" && projects + stacks === 0 && (
        <FirstUse {...{ destination, inbox }} />
      )}
      {problem && (
        <Notice tone={["failed", "suppressed", "disabled"].includes(problem.cause) ? "error" : "warning"}>
          {problem.message}
          <Until time={problem.until} />
        </Notice>
      )}
    </li>
  );
}
