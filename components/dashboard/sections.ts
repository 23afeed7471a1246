import { Activity, Eye, Inbox, ScrollText, Send, Settings } from "lucide-react";

const SECTIONS = [
  { path: "inbox", label: "Inbox", Icon: Inbox },
  { path: "following", label: "Following", Icon: Eye },
  { path: "destinations", label: "Destinations", Icon: Send },
  { path: "deliveries", label: "Deliveries", Icon: ScrollText },
  { path: "settings", label: "Settings", Icon: Settings },
  { path: "operator", label: "Operator", Icon: Activity },
];

export const sectionsFor = ({ isOperator }: { isOperator: boolean }) =>
  SECTIONS.filter(({ path }) => isOperator || path !== "operator");
