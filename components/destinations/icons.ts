import {
  Bell,
  Hash,
  Inbox,
  Mail,
  MessageCircle,
  Send,
  Share2,
  Users,
  Webhook,
  type LucideIcon,
} from "lucide-react";

/** By channel. Any other is drawn as a chat's `other`. */
export const ICONS: Record<string, LucideIcon | undefined> & { other: LucideIcon } = {
  inbox: Inbox,
  email: Mail,
  "discord-webhook": MessageCircle,
  teams: Users,
  telegram: Send,
  ntfy: Bell,
  apprise: Share2,
  webhook: Webhook,
  other: Hash,
};
