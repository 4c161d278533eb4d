package gpucc.isa.object;

import gpucc.isa.Feature;
import gpucc.isa.Generation;
import gpucc.isa.Target;
import gpucc.isa.program.Function;
import gpucc.isa.program.Kernel;
import gpucc.isa.program.KernelDescriptor;
import gpucc.isa.program.Program;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The metadata of code object v5, as a tree of sorted maps, lists, strings, numbers and booleans.
 */
final class Metadata {
  static final String KERNELS = "amdhsa.kernels";
  static final String PRINTF = "amdhsa.printf";

  private Metadata() {}

  static String targetName(Target target) {
    return "amdgcn-amd-amdhsa--" + target;
  }

  static Map<String, Object> of(Program program) {
    List<Object> kernels = new ArrayList<>();
    for (Function function : program.functions()) {
      Kernel kernel = function.kernel();
      if (kernel != null) kernels.add(of(function.name(), kernel, program.target()));
    }
    Map<String, Object> root = new TreeMap<>();
    root.put(KERNELS, kernels);
    if (!program.printfFormats().isEmpty()) root.put(PRINTF, program.printfFormats());
    root.put("amdhsa.target", targetName(program.target()));
    root.put("amdhsa.version", List.of(1, 2));
    return root;
  }

  private static Map<String, Object> of(String name, Kernel kernel, Target target) {
    List<Object> arguments = new ArrayList<>();
    for (Kernel.Argument argument : kernel.arguments()) {
      Map<String, Object> map = new TreeMap<>(argument.properties());
      map.put(".value_kind", argument.kind());
      map.put(".offset", argument.offset());
      map.put(".size", argument.size());
      arguments.add(map);
    }
    KernelDescriptor descriptor = kernel.descriptor();
    Map<String, Object> map = new TreeMap<>(kernel.properties());
    map.put(".name", name);
    map.put(".symbol", name + ".kd");
    map.put(".args", arguments);
    map.put(".group_segment_fixed_size", descriptor.ldsBytes());
    map.put(".private_segment_fixed_size", descriptor.scratchBytes());
    map.put(".kernarg_segment_size", descriptor.kernargBytes());
    map.put(".kernarg_segment_align", kernel.kernargAlignment());
    map.put(".max_flat_workgroup_size", kernel.maxWorkgroupSize());
    map.put(".sgpr_count", Descriptors.totalSgprs(descriptor, target));
    map.put(".vgpr_count", Descriptors.totalVgprs(descriptor, target));
    map.put(".uses_dynamic_stack", descriptor.dynamicStack());
    map.put(".wavefront_size", descriptor.waveSize());
    if (target.has(Feature.AGPRS)) map.put(".agpr_count", descriptor.agprs());
    if (target.atLeast(Generation.GFX10)) {
      map.put(".workgroup_processor_mode", descriptor.workgroupProcessorMode() ? 1 : 0);
    }
    return map;
  }

  /** The kernel that a map of the metadata describes. All its keys stay among the properties. */
  static Kernel kernel(Map<String, Object> map, KernelDescriptor descriptor) {
    List<Kernel.Argument> arguments = new ArrayList<>();
    for (Object element : list(map, ".args")) {
      Map<String, Object> argument = map(element);
      arguments.add(
          new Kernel.Argument(
              string(argument, ".value_kind"),
              number(argument, ".offset"),
              number(argument, ".size"),
              argument));
    }
    return new Kernel(
        descriptor,
        arguments,
        number(map, ".kernarg_segment_align"),
        number(map, ".max_flat_workgroup_size"),
        map);
  }

  static Map<String, Object> map(Object value) {
    if (!(value instanceof Map<?, ?> entries)) {
      throw new IllegalArgumentException("its metadata is malformed");
    }
    Map<String, Object> map = new TreeMap<>();
    for (Map.Entry<?, ?> entry : entries.entrySet()) {
      map.put(entry.getKey().toString(), entry.getValue());
    }
    return map;
  }

  static List<?> list(Map<String, Object> map, String key) {
    return map.get(key) instanceof List<?> list ? list : List.of();
  }

  static String string(Map<String, Object> map, String key) {
    if (map.get(key) instanceof String text) return text;
    throw new IllegalArgumentException("its metadata lacks " + key);
  }

  private static int number(Map<String, Object> map, String key) {
    if (map.get(key) instanceof Number number) return number.intValue();
    throw new IllegalArgumentException("its metadata lacks " + key);
  }
}
