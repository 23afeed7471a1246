"use client";

import { toast } from "sonner";
import { Section } from "@/components/dashboard/page-frame";
import { submitting, useCall } from "@/components/dashboard/use-call";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { Progress } from "@/components/ui/progress";
import { RelativeTime } from "@/components/ui/relative-time";
import type { Status } from "@/lib/operator/view-status";
import { counted, figure } from "@/lib/utils/figures";
import { providerName } from "./words";

function Gauge({ label, value, max, unit }: { label: string; value: number; max: number; unit: string }) {
  return (
    <div className="grid gap-1.5">
      <p className="flex flex-wrap justify-between gap-x-3">
        <span className="text-ink">{label}</span>
        <span className="text-small text-muted tabular-nums">
          {figure(value)} of {figure(max)} {unit}
        </span>
      </p>
      <Progress label={label} value={Math.min(value, max)} max={max} />
    </div>
  );
}

export function Scanning({ status: { scanning, quotas, failingProjects } }: { status: Status }) {
  const { call, pending, errorFor } = useCall("project");
  const { followed, carries, failing } = scanning;

  async function check(which: { project?: string; projectId?: number }) {
    const reply = await call<{ projects: number }>("POST", "/api/v1/operator/check", which);
    if (reply) toast.success(`Checking ${counted(reply.projects, "project")}`);
  }

  return (
    <>
      <div className="grid grid-cols-1 gap-5 lg:grid-cols-2">
        <Section
          title="Quota"
          description={`It carries ${figure(carries)} projects, each checked every ten minutes.`}
        >
          <Gauge label="Followed" value={followed} max={carries} unit="projects" />
          {followed > carries && (
            <Notice tone="warning">
              More projects are followed than the quota carries, so alerts come later.
            </Notice>
          )}
          {quotas.map(({ provider, quota, left }) => (
            <Gauge key={provider} label={providerName(provider)} value={left} max={quota} unit="left" />
          ))}
        </Section>
        <Section title="Check now" description="Look for releases ahead of the schedule, within the quota.">
          <form
            noValidate
            onSubmit={submitting(({ project }) => check({ project: project?.trim() || undefined }))}
            className="grid gap-3"
          >
            <Field
              label="Project"
              name="project"
              placeholder="owner/name"
              hint="Leave it empty to check every followed project."
              error={errorFor("project")}
            />
            <Button disabled={pending} className="justify-self-start">
              Check now
            </Button>
          </form>
        </Section>
      </div>
      <Section
        title="Failing projects"
        description={
          failing > failingProjects.length
            ? `The latest ${failingProjects.length} of ${figure(failing)}.`
            : !failing && "None. Every followed project can be read."
        }
      >
        {failing > 0 && (
          <ul className="-my-2 divide-y">
            {failingProjects.map(({ projectId, name, health, reason, since }) => (
              <li key={projectId} className="flex items-center gap-3 py-2">
                <div className="min-w-0 flex-1">
                  <p className="flex flex-wrap items-center gap-x-2">
                    <strong>{name}</strong>{" "}
                    <Badge tone="danger">
                      <span className="capitalize">{health}</span>
                    </Badge>
                  </p>
                  <p className="text-small text-muted">
                    {reason}{" "}
                    {since && (
                      <>
                        It began <RelativeTime time={since} />.
                      </>
                    )}
                  </p>
                </div>
                <Button
                  variant="secondary"
                  size="small"
                  aria-label={`Check ${name}`}
                  onClick={() => check({ projectId })}
                >
                  Check
                </Button>
              </li>
            ))}
          </ul>
        )}
      </Section>
    </>
  );
}
