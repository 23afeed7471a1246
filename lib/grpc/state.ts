import { singleton } from "@/lib/platform/singleton";

/** What the launcher and the app both know of this process's gRPC server. */
export const grpcState = singleton("grpc", (): { started?: boolean; whyOff?: string } => ({}));
