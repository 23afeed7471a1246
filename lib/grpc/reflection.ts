import {
  createRegistry,
  toBinary,
  type DescFile,
  type DescService,
  type MessageInitShape,
} from "@bufbuild/protobuf";
import { FileDescriptorProtoSchema } from "@bufbuild/protobuf/wkt";
import { Code, type ServiceImpl } from "@connectrpc/connect";
import { file_google_rpc_error_details as errorDetails } from "./gen/google/rpc/error_details_pb";
import type {
  ServerReflection,
  ServerReflectionRequest,
  ServerReflectionResponseSchema,
} from "./gen/grpc/reflection/v1/reflection_pb";

type Answer = MessageInitShape<typeof ServerReflectionResponseSchema>["messageResponse"];

/** Every full name that a file declares. */
function symbolsIn(file: DescFile) {
  return [...createRegistry(file)].flatMap((type) => {
    const members = type.kind === "service" ? type.methods : type.kind === "message" ? type.fields : [];
    return [type.typeName, ...members.map(({ name }) => `${type.typeName}.${name}`)];
  });
}

const withImports = (file: DescFile): DescFile[] => [file, ...file.dependencies.flatMap(withImports)];

function describeFile(file: DescFile | undefined): Answer {
  if (!file) return { case: "errorResponse", value: { errorCode: Code.NotFound, errorMessage: "Not found" } };
  const fileDescriptorProto = withImports(file).map(({ proto }) =>
    toBinary(FileDescriptorProtoSchema, proto),
  );
  return { case: "fileDescriptorResponse", value: { fileDescriptorProto } };
}

/** Describes these services to a client that has no .proto files, such as grpcurl. */
export function reflectionOf(services: DescService[]): ServiceImpl<typeof ServerReflection> {
  const files = [errorDetails, ...services.flatMap(({ file }) => withImports(file))];
  const byName = new Map(files.map((file) => [file.proto.name, file]));
  const bySymbol = new Map(files.flatMap((file) => symbolsIn(file).map((symbol) => [symbol, file])));
  const service = services.map(({ typeName }) => ({ name: typeName }));

  function answer({ messageRequest: question }: ServerReflectionRequest): Answer {
    if (question.case === "listServices") return { case: "listServicesResponse", value: { service } };
    return describeFile((question.case === "fileByFilename" ? byName : bySymbol).get(question.value ?? ""));
  }

  return {
    async *serverReflectionInfo(requests) {
      for await (const request of requests) {
        yield { validHost: request.host, originalRequest: request, messageResponse: answer(request) };
      }
    },
  };
}
