package gpucc.driver.job;

import gpucc.frontend.diagnostics.Message;
import gpucc.frontend.diagnostics.Severity;

/** The errors about command lines, files and links. */
public enum DriverMessage implements Message {
  BAD_COMMAND_LINE("%0"),
  UNKNOWN_FLAG("unknown flag '%0'%1"),
  MISSING_VALUE("'%0' needs a value"),
  BAD_VALUE("invalid value '%0' for '%1'"),
  LAYOUT_FLAG("'%0' is not supported: host and device would lay data out differently"),
  UNSUPPORTED_FLAG("'%0' is not supported"),
  UNFOLLOWED_FLAG("'%0' has no effect") {
    @Override
    public Severity severity() {
      return Severity.WARNING;
    }
  },
  NVIDIA_OUTPUT(
      "'%0' asks for a format of NVIDIA's; '--genco' writes a code object, and '--cuda-device-only -S' assembly"),
  RESPONSE_FILE_DEPTH("'%0' is nested in more than %1 response files"),
  NO_INPUT("no input files"),
  NO_SOURCE("no input is a source file; '-x' names the language of one with another extension"),
  UNREADABLE("cannot read '%0': %1"),
  UNWRITABLE("cannot write '%0': %1"),
  NO_STANDARD_OUTPUT("cannot write to standard output: %0"),
  OUTPUT_IS_INPUT("the output '%0' is also an input"),
  OUTPUT_IS_SOURCE("the output '%0' would replace a source file; is its name missing after '-o'?"),
  SAME_OUTPUT("two outputs would be written to '%0'"),
  ONE_OUTPUT("'-o' cannot name the outputs of several files"),
  ONE_TARGET("this output holds one target, but %0 are given"),
  NEEDS_ASSEMBLY("'%0' needs '-S'"),
  NEEDS_BOTH_SIDES("'-cuda' needs both sides of a CUDA or HIP file, which '%0' does not give"),
  UNKNOWN_PASS("no pass named '%0' ran%1"),
  NOT_LINKABLE(
      "'%0' compiles to a code object, which cannot be linked into a program; compile it alone"),
  CANNOT_START("cannot run '%0': %1"),
  TOOL_FAILED("'%0' ended with status %1"),
  NO_OPENCL_PLATFORM(
      "this gpucc was built without its OpenCL platform; install Khronos's OpenCL headers and build it again"),
  VENDOR_LIBRARY("gpucc does not have the library '%0'"),
  IN_DEVICE_CODE("%0"),
  UNDEFINED_DEVICE_SYMBOL("undefined device symbol '%0'%1"),
  DUPLICATE_DEVICE_SYMBOL("the device symbol '%0' is defined in both '%1' and '%2'"),
  DAMAGED_OBJECT("the relocatable device code in '%0' is damaged"),
  NEWER_OBJECT("'%0' holds relocatable device code of format %1, but this gpucc reads up to %2"),
  MISSING_TARGET("'%0' holds no device code for %1; compile it with --offload-arch=%1"),
  DAMAGED_PTX("the device code in '%0' is damaged or cut short"),
  NEWER_PTX("'%0' holds device code of format %1, but this gpucc reads up to %2"),
  NOT_DEVICE_CODE("'%0' is neither PTX nor relocatable device code of gpucc's"),
  ALREADY_LINKED(
      "'%0' is a finished code object, which cannot be linked with others; compile it with -rdc=true"),
  NOTHING_TO_LINK("no input of the link holds device code"),
  BAD_NAME_EXPRESSION("name expression '%0' names neither a kernel nor a device variable"),
  TOO_DEEP("the input is nested too deeply"),
  OUT_OF_MEMORY("out of memory"),
  INTERNAL(
      "internal compiler error: %0\nPlease report this with the command, its input files, and the output of the same command with -v.");

  private final String template;

  DriverMessage(String template) {
    this.template = template;
  }

  @Override
  public String template() {
    return template;
  }
}
