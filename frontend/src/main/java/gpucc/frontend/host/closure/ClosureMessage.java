package gpucc.frontend.host.closure;

import gpucc.frontend.diagnostics.Message;
import gpucc.frontend.diagnostics.Severity;

/** The errors in extended lambdas. */
enum ClosureMessage implements Message {
  UNCAPTURABLE(
      "an extended __device__ lambda cannot use '%0': it is a pack, a template or a static variable of the host function");

  private final String template;

  ClosureMessage(String template) {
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
