package gpucc.boundary;

import gpucc.frontend.diagnostics.Message;

/** The errors about what cannot cross between the two sides. */
public enum BoundaryMessage implements Message {
  UNCAPTURABLE(
      "an extended __device__ lambda cannot use '%0': it is a template or a static variable of the host function"),
  ARGUMENT_SIZE("argument %0 of kernel '%1' has %2 bytes on the host but %3 on the device"),
  LAYOUT("%0 is %1 on the host but %2 on the device"),
  NOTE_CROSSES("both sides reach the class through '%0'"),
  MANAGED_ADDRESS(
      "the initial value of the __managed__ template's instance '%0' cannot hold an address"),
  UNKNOWN_ON_DEVICE("host code uses the kernel '%0', but device code does not know '%1'"),
  PLAIN_LAMBDA(
      "the kernel '%0' receives a host lambda; mark the lambda '__device__' or '__host__ __device__'");

  private final String template;

  BoundaryMessage(String template) {
    this.template = template;
  }

  @Override
  public String template() {
    return template;
  }
}
