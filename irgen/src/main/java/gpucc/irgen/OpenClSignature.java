package gpucc.irgen;

import gpucc.ir.Argument;
import gpucc.ir.Attribute;
import gpucc.ir.Function;
import gpucc.ir.Metadata;
import gpucc.ir.Module;
import gpucc.ir.Type;
import java.util.ArrayList;
import java.util.List;

/**
 * What gpucc's OpenCL platform must know of a kernel. It launches through HIP, which knows no local
 * pointers, images, samplers, global offsets or numbers of dimensions. So it computes the first
 * three itself, and passes the last two after the kernel's own arguments. There they lie just below
 * the hidden ones, where any function can find them.
 *
 * @param requiredSize empty, or three numbers, as is {@code hintedSize}
 */
public record OpenClSignature(
    String name, List<Long> requiredSize, List<Long> hintedSize, List<Parameter> parameters) {
  /** Three offsets, and the number of dimensions. */
  static final List<Type> RANGE = List.of(Type.I64, Type.I64, Type.I64, Type.I64);

  /**
   * The texts are those of the {@code kernel_arg} metadata.
   *
   * @param alignment of what a pointer points to, or 0
   * @param name empty unless names were asked for
   */
  public record Parameter(
      long addressSpace,
      long bytes,
      long alignment,
      String access,
      String qualifiers,
      String type,
      String baseType,
      String name) {}

  public static List<OpenClSignature> allIn(Module module) {
    List<OpenClSignature> signatures = new ArrayList<>();
    for (Function function : module.definedFunctions()) {
      if (function.isKernel()) signatures.add(of(function));
    }
    return signatures;
  }

  private static OpenClSignature of(Function kernel) {
    List<Parameter> parameters = new ArrayList<>();
    for (long space : numbers(kernel, "kernel_arg_addr_space")) {
      Argument argument = kernel.argument(parameters.size());
      Type referenced = argument.attributes().type(Attribute.BY_REF);
      parameters.add(
          new Parameter(
              space,
              (referenced != null ? referenced : argument.type()).size(),
              argument.attributes().number(Attribute.ALIGN),
              text(kernel, "kernel_arg_access_qual", argument),
              text(kernel, "kernel_arg_type_qual", argument),
              text(kernel, "kernel_arg_type", argument),
              text(kernel, "kernel_arg_base_type", argument),
              text(kernel, "kernel_arg_name", argument)));
    }
    return new OpenClSignature(
        kernel.name(),
        numbers(kernel, Function.REQUIRED_WORK_GROUP_SIZE),
        numbers(kernel, "work_group_size_hint"),
        parameters);
  }

  private static String text(Function kernel, String key, Argument argument) {
    Metadata.Node node = kernel.metadata().get(key);
    return node == null ? "" : node.text(argument.index());
  }

  private static List<Long> numbers(Function kernel, String key) {
    Metadata.Node node = kernel.metadata().get(key);
    List<Long> numbers = new ArrayList<>();
    for (int i = 0; node != null && i < node.items().size(); i++) numbers.add(node.number(i));
    return numbers;
  }
}
