package gpucc.irgen.host;

import gpucc.frontend.diagnostics.Message;
import gpucc.frontend.diagnostics.Severity;

/** The errors where a file's host and device sides disagree. */
enum HostMessage implements Message {
  ARGUMENT_SIZE("argument %0 of kernel '%1' has %2 bytes on the host but %3 on the device"),
  UNKNOWN_ON_DEVICE("host code uses the kernel '%0', but device code does not know '%1'"),
  PLAIN_LAMBDA(
      "the kernel '%0' receives a host lambda; mark the lambda '__device__' or '__host__ __device__'");

  private final String template;

  HostMessage(String template) {
    this.template = template;
  }

  @Override
  public Severity severity() {
    return Severity.ERROR;
  }

  @Override
  public String template() {
    return template;
  }
}
