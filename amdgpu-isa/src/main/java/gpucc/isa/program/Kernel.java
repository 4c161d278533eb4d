package gpucc.isa.program;

import java.util.List;
import java.util.Map;

/**
 * What the runtime knows of a kernel: its descriptor and its metadata.
 *
 * @param arguments explicit and hidden ones, by offset
 * @param properties further metadata by key, such as {@code .reqd_workgroup_size}, {@code
 *     .language} or {@code .vgpr_spill_count}: strings, numbers, booleans and lists of them
 */
public record Kernel(
    KernelDescriptor descriptor,
    List<Argument> arguments,
    int kernargAlignment,
    int maxWorkgroupSize,
    Map<String, Object> properties) {

  /**
   * A part of the kernel's argument segment.
   *
   * @param kind the {@code .value_kind}, such as {@code by_value}, {@code global_buffer} or {@code
   *     hidden_block_count_x}
   * @param properties further metadata by key, such as {@code .address_space} or {@code .name}
   */
  public record Argument(String kind, int offset, int size, Map<String, Object> properties) {
    public Argument(String kind, int offset, int size) {
      this(kind, offset, size, Map.of());
    }
  }
}
