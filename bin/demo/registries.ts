// Made-up packages on PyPI and crates.io.
import type { Registries } from "@/e2e/stand-ins/registries";
import { ago, DAY } from "@/lib/platform/clock";

interface Sample {
  source: keyof Registries;
  name: string;
  description: string;
  versions: [daysAgo: number, version: string][];
}

// prettier-ignore
const SAMPLES: Sample[] = [
  {
    source: "pypi",
    name: "tide-tables",
    description: "A made-up Python package.",
    versions: [[190, "1.4"], [120, "1.4.post1"], [52, "2.0rc1"], [38, "2.0"], [19, "2.0.1"]],
  },
  {
    source: "crates",
    name: "bowline",
    description: "A made-up crate.",
    versions: [[260, "0.8.3"], [97, "0.9.0"], [26, "0.9.1"]],
  },
];

export function addRegistrySamples(registries: Registries) {
  for (const { source, name, description, versions } of SAMPLES) {
    const pkg = registries[source].addPackage(name, { description });
    for (const [daysAgo, version] of versions) pkg.publish(version, ago(daysAgo * DAY));
  }
}
