package gpucc.irgen;

import gpucc.frontend.diagnostics.Message;

/** The errors that are found while generating IR. */
public enum IrgenMessage implements Message {
  NOT_CONSTANT_INITIALIZER("the initializer of device variable '%0' is not constant: %1"),
  LONG_DOUBLE_SHARED("'%0' holds 'long double', which the host and the device store differently"),
  BUILTIN_NEEDS_CONSTANT("argument %0 of '%1' must be a constant"),
  BUILTIN_BAD_ARGUMENT("'%0' does not accept %1"),
  BUILTIN_OUTSIDE_VARIADIC("'%0' is used outside a variadic function"),

  BAD_LAUNCH_BOUNDS("a block has 1 to 1024 threads, not %0"),
  ASSEMBLY("%0"),
  NEWER_PTX("%0"),
  UNSUPPORTED("%0 is not supported in device code");

  private final String template;

  IrgenMessage(String template) {
    this.template = template;
  }

  @Override
  public String template() {
    return template;
  }
}
