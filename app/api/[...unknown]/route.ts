import { handle } from "@/lib/api/handle";
import { AppError } from "@/lib/errors";

const notFound = handle(() => Promise.reject(new AppError("not_found")));

export { notFound as DELETE, notFound as GET, notFound as PATCH, notFound as POST, notFound as PUT };
