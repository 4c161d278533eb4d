package gpucc.driver.jit;

import gpucc.driver.job.Compiled;
import gpucc.ir.AddressSpace;
import gpucc.ir.GlobalVariable;
import gpucc.ir.Module;
import gpucc.irgen.OpenClSignature;
import java.util.ArrayList;
import java.util.List;

/** What a program binary says of its kernels and variables; docs/opencl.md lists the parts. */
public final class OpenClContents {
  /** A named value. */
  public record Part(String name, byte[] value) {}

  private final List<Part> parts = new ArrayList<>();

  private OpenClContents() {}

  static List<Part> of(Module module) {
    OpenClContents contents = new OpenClContents();
    long bytes = 0;
    for (GlobalVariable variable : module.variables()) {
      if (variable.addressSpace() == AddressSpace.GLOBAL
          && !variable.name().startsWith("__gpucc")) {
        bytes += variable.valueType().size();
      }
    }
    contents.add("variable bytes", String.valueOf(bytes));
    OpenClSignature.allIn(module).forEach(contents::addKernel);
    return contents.parts;
  }

  private void addKernel(OpenClSignature kernel) {
    add("kernel", kernel.name());
    addSize("required size", kernel.requiredSize());
    addSize("hinted size", kernel.hintedSize());
    for (OpenClSignature.Parameter parameter : kernel.parameters()) {
      add(
          "parameter",
          parameter.addressSpace() + "," + parameter.bytes() + "," + parameter.alignment());
      add("access", parameter.access());
      add("qualifiers", parameter.qualifiers());
      add("type name", parameter.type());
      add("base type", parameter.baseType());
      add("parameter name", parameter.name());
    }
  }

  private void addSize(String name, List<Long> size) {
    if (!size.isEmpty()) add(name, size.get(0) + "," + size.get(1) + "," + size.get(2));
  }

  private void add(String name, String value) {
    parts.add(new Part(name, Compiled.bytesOf(value)));
  }
}
