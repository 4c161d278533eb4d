package gpucc.cli.options;

import gpucc.driver.job.DriverMessage;
import gpucc.driver.job.Failure;
import gpucc.driver.job.Options;
import java.util.List;

/** The {@code -f} and {@code -m} flags. The host compiler judges those that gpucc lacks. */
record FamilyFlags(Request request) {
  /** These would give the host another data layout than the device. */
  private static final List<String> LAYOUT_FLAGS =
      List.of(
          "-m16",
          "-m32",
          "-mx32",
          "-fshort-enums",
          "-fshort-wchar",
          "-fpack-struct",
          "-funsigned-char",
          "-fno-signed-char",
          "-funsigned-bitfields",
          "-fno-signed-bitfields",
          "-mms-bitfields",
          "-mlong-double-64",
          "-stdlib=libc++");

  private static final List<String> DEVICE_FAMILIES =
      List.of("-fgpu-", "-fhip-", "-fcuda-", "-foffload-", "-mamdgpu-");

  void apply(String flag) {
    if (!applyToDevice(flag) && !applyToMessages(flag)) request.options.hostFlags.add(flag);
  }

  /** Whether the flag is for the device side alone. */
  private boolean applyToDevice(String flag) {
    Options.Device device = request.options.device;
    String name = InertFlags.familyName(flag);
    boolean isOn = !flag.startsWith("no-", 2);
    switch (name) {
      case "-ffast-math" -> {
        device.fastMath = isOn;
        return false;
      }
      case "-fgpu-rdc", "-fcuda-rdc" -> device.relocatable = isOn;
      case "-munsafe-fp-atomics" -> device.unsafeFloatAtomics = isOn;
      case "-fatomic-fine-grained-memory" -> device.atomicsOnFineGrainedMemory = isOn;
      case "-fatomic-remote-memory" -> device.atomicsOnRemoteMemory = isOn;
      case "-fatomic-ignore-denormal-mode" -> device.atomicsIgnoreDenormals = isOn;
      case "-mwavefrontsize64" -> device.wave64 = isOn;
      case "-fgpu-flush-denormals-to-zero", "-fcuda-flush-denormals-to-zero" ->
          device.flushDenormals = isOn;
      case "-fhip-fp32-correctly-rounded-divide-sqrt" -> {
        device.preciseDivision = isOn;
        device.preciseRoots = isOn;
      }
      case "-fhip-kernel-arg-name", "-fgpu-sanitize", "-mamdgpu-precise-memory-op" -> {
        if (isOn) request.unfollowed.add(flag);
      }
      case "-mcode-object-version" -> {
        if (!flag.endsWith("=5")) request.unfollowed.add(flag);
      }
      case "-foffload-uniform-block" -> refuseIf(!isOn, flag);
      default -> {
        if (InertFlags.isInFamily(flag)) return true;
        if (!startsWithAny(name, DEVICE_FAMILIES)) return false;
        refuseIf(isOn, flag);
      }
    }
    return true;
  }

  private boolean applyToMessages(String flag) {
    switch (flag) {
      case "-fcolor-diagnostics", "-fdiagnostics-color", "-fdiagnostics-color=always" ->
          request.options.colour = true;
      case "-fno-color-diagnostics", "-fno-diagnostics-color", "-fdiagnostics-color=never" ->
          request.options.colour = false;
      case "-fdiagnostics-format=sarif" -> request.sarif = true;
      default -> {
        if (flag.startsWith("-fdiagnostics-format=")) request.unfollowed.add(flag);
      }
    }
    return flag.contains("diagnostics");
  }

  private static void refuseIf(boolean isAsked, String flag) {
    if (isAsked) throw new Failure(DriverMessage.UNSUPPORTED_FLAG, flag);
  }

  void refuseOtherLayouts() {
    for (String flag : request.options.hostFlags) {
      if (startsWithAny(flag, LAYOUT_FLAGS)) throw new Failure(DriverMessage.LAYOUT_FLAG, flag);
    }
  }

  private static boolean startsWithAny(String flag, List<String> starts) {
    for (String start : starts) {
      if (flag.startsWith(start)) return true;
    }
    return false;
  }
}
