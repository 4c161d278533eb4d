package gpucc.backend.abi;

import gpucc.ir.AddressSpace;
import gpucc.ir.Argument;
import gpucc.ir.Attribute;
import gpucc.ir.Function;
import gpucc.ir.Metadata;
import gpucc.ir.Type;
import gpucc.isa.Generation;
import gpucc.isa.Target;
import gpucc.isa.program.Kernel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The layout and metadata of a kernel's argument segment, as code object v5 defines it. */
public final class KernelArguments {
  /** Where gfx8 finds the high halves of its apertures among the hidden arguments. */
  public static final int PRIVATE_BASE = 192;

  public static final int SHARED_BASE = 196;

  private static final int HIDDEN_BYTES = 256;
  private static final int PRINTF_BUFFER = 72;
  private static final int HOSTCALL_BUFFER = 80;
  private static final int MULTIGRID_SYNC = 88;
  private static final int HEAP = 96;
  private static final int DYNAMIC_LDS_SIZE = 120;
  private static final int QUEUE_POINTER = 200;
  private static final String[] SPACES = {
    "generic", "global", "region", "local", "constant", "private"
  };

  private final Function kernel;
  private final Set<Need> needs;
  private final int[] offsets;
  private final int hiddenOffset;
  private final int size;
  private int alignment = 4;

  public KernelArguments(Function kernel, Set<Need> needs) {
    this.kernel = kernel;
    this.needs = needs;
    offsets = new int[kernel.arguments().size()];
    int end = 0;
    for (Argument argument : kernel.arguments()) {
      int align = storedType(argument).alignment();
      if (isByReference(argument)) {
        align = (int) Math.max(align, argument.attributes().number(Attribute.ALIGN));
      }
      alignment = Math.max(alignment, align);
      offsets[argument.index()] = (int) Type.alignUp(end, align);
      end = offsets[argument.index()] + (int) storedType(argument).size();
    }
    hiddenOffset = (int) Type.alignUp(end, 8);
    boolean hidden = needs.contains(Need.HIDDEN_ARGUMENTS);
    if (hidden) alignment = Math.max(alignment, 8);
    size = hidden ? hiddenOffset + HIDDEN_BYTES : (int) Type.alignUp(end, 4);
  }

  static @Nullable Need needAt(long offset) {
    return switch ((int) offset) {
      case HOSTCALL_BUFFER -> Need.HOSTCALL_BUFFER;
      case MULTIGRID_SYNC -> Need.MULTIGRID_SYNC;
      case HEAP -> Need.HEAP;
      case DYNAMIC_LDS_SIZE -> Need.DYNAMIC_LDS_SIZE;
      case QUEUE_POINTER -> Need.QUEUE_POINTER;
      default -> null;
    };
  }

  /** Whether the IR argument is the address of its bytes in the segment. */
  public static boolean isByReference(Argument argument) {
    return argument.attributes().has(Attribute.BY_REF);
  }

  private static Type storedType(Argument argument) {
    Type referenced = argument.attributes().type(Attribute.BY_REF);
    return isByReference(argument) && referenced != null ? referenced : argument.type();
  }

  public int offset(Argument argument) {
    return offsets[argument.index()];
  }

  public int hiddenOffset() {
    return hiddenOffset;
  }

  public int size() {
    return size;
  }

  public int alignment() {
    return alignment;
  }

  /**
   * The metadata of the explicit arguments, then of the hidden ones that the runtime is to fill.
   */
  public List<Kernel.Argument> describe(Target target, boolean printf) {
    List<Kernel.Argument> all = new ArrayList<>();
    for (Argument argument : kernel.arguments()) all.add(describe(argument));
    if (!needs.contains(Need.HIDDEN_ARGUMENTS)) return all;
    addTriple(all, "hidden_block_count_", 0, 4);
    addTriple(all, "hidden_group_size_", 12, 2);
    addTriple(all, "hidden_remainder_", 18, 2);
    addTriple(all, "hidden_global_offset_", 40, 8);
    add(all, "hidden_grid_dims", 64, 2);
    if (printf) add(all, "hidden_printf_buffer", PRINTF_BUFFER, 8);
    if (needs.contains(Need.HOSTCALL_BUFFER)) {
      add(all, "hidden_hostcall_buffer", HOSTCALL_BUFFER, 8);
    }
    if (needs.contains(Need.MULTIGRID_SYNC)) {
      add(all, "hidden_multigrid_sync_arg", MULTIGRID_SYNC, 8);
    }
    if (needs.contains(Need.HEAP)) add(all, "hidden_heap_v1", HEAP, 8);
    if (needs.contains(Need.DYNAMIC_LDS_SIZE)) {
      add(all, "hidden_dynamic_lds_size", DYNAMIC_LDS_SIZE, 4);
    }
    if (target.generation() == Generation.GFX8) {
      add(all, "hidden_private_base", PRIVATE_BASE, 4);
      add(all, "hidden_shared_base", SHARED_BASE, 4);
    }
    if (needs.contains(Need.QUEUE_POINTER)) add(all, "hidden_queue_ptr", QUEUE_POINTER, 8);
    return all;
  }

  private void addTriple(List<Kernel.Argument> all, String prefix, int offset, int bytes) {
    for (int i = 0; i < 3; i++) {
      add(all, prefix.concat("xyz".substring(i, i + 1)), offset + i * bytes, bytes);
    }
  }

  private void add(List<Kernel.Argument> all, String kind, int offset, int bytes) {
    all.add(new Kernel.Argument(kind, hiddenOffset + offset, bytes));
  }

  private Kernel.Argument describe(Argument argument) {
    Type type = storedType(argument);
    Map<String, Object> properties = new TreeMap<>();
    String name = info("kernel_arg_name", argument);
    String typeName = info("kernel_arg_type", argument);
    String access = info("kernel_arg_access_qual", argument);
    if (!name.isEmpty()) properties.put(".name", name);
    if (!typeName.isEmpty()) properties.put(".type_name", typeName);
    if (!access.isEmpty() && !access.equals("none")) properties.put(".access", access);
    for (String qualifier : List.of("const", "restrict", "volatile")) {
      if (info("kernel_arg_type_qual", argument).contains(qualifier)) {
        properties.put(".is_".concat(qualifier), true);
      }
    }
    String kind = kindOf(info("kernel_arg_base_type", argument), type, isByReference(argument));
    if (kernel.attributes().string(Function.PLAIN_ARGUMENTS) != null
        && !kind.equals("global_buffer")) {
      kind = "by_value";
    }
    if (kind.equals("dynamic_shared_pointer")) {
      properties.put(
          ".pointee_align", (int) Math.max(1, argument.attributes().number(Attribute.ALIGN)));
    }
    if (kind.equals("dynamic_shared_pointer") || kind.equals("global_buffer")) {
      properties.put(".address_space", SPACES[Math.min(type.addressSpace(), SPACES.length - 1)]);
    }
    return new Kernel.Argument(kind, offset(argument), (int) type.size(), properties);
  }

  private static String kindOf(String baseType, Type type, boolean byReference) {
    if (baseType.startsWith("image") && baseType.endsWith("_t")) return "image";
    if (baseType.equals("sampler_t")) return "sampler";
    if (byReference || !type.isPointer()) return "by_value";
    return type.addressSpace() == AddressSpace.LOCAL ? "dynamic_shared_pointer" : "global_buffer";
  }

  /** An entry of OpenCL's kernel argument information, or an empty string. */
  private String info(String key, Argument argument) {
    Metadata.Node node = kernel.metadata().get(key);
    return node == null || argument.index() >= node.items().size()
        ? ""
        : node.text(argument.index());
  }
}
