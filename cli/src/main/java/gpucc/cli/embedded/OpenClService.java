package gpucc.cli.embedded;

import gpucc.cli.options.Request;
import gpucc.driver.jit.OpenClContents;
import gpucc.driver.jit.OpenClJob;
import gpucc.frontend.source.SourceFile;
import java.io.ByteArrayOutputStream;
import java.util.List;

/**
 * The jobs of the OpenCL platform. A reply is a program binary's contents, as docs/opencl.md has
 * them.
 */
record OpenClService(Message request, Message reply) {
  static boolean has(String job) {
    return job.startsWith("opencl ");
  }

  Request readFlags() {
    String options = request.text("option");
    Request flags =
        request.text("job").equals("opencl link")
            ? OpenClFlags.ofLink(options)
            : OpenClFlags.ofCompile(options);
    flags.options.device.relocatable = request.text("job").equals("opencl compile");
    return flags;
  }

  Message run(OpenClJob job, List<SourceFile> inputs) {
    return switch (request.text("job")) {
      case "opencl build" -> describe(job.build(inputs.getFirst()));
      case "opencl compile" ->
          reply.add("type", "object").add("relocatable", job.compile(inputs.getFirst()));
      default ->
          OpenClFlags.asksForLibrary(request.text("option"))
              ? library(inputs)
              : describe(job.link(inputs));
    };
  }

  /** Records of relocatable code may lie end to end. */
  private Message library(List<SourceFile> inputs) {
    ByteArrayOutputStream records = new ByteArrayOutputStream();
    for (SourceFile input : inputs) records.writeBytes(input.bytes());
    return reply.add("type", "library").add("relocatable", records.toByteArray());
  }

  private Message describe(OpenClJob.Executable executable) {
    reply.add("type", "executable").add("code", executable.code());
    for (OpenClContents.Part part : executable.contents()) reply.add(part.name(), part.value());
    return reply;
  }
}
