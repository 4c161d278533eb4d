package gpucc.ir;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A function or kernel. It is a declaration until it has a block; the first block is the entry. */
public final class Function extends Global {
  /** The string attribute for launch bounds: {@code "MIN,MAX"} threads in a workgroup. */
  public static final String FLAT_WORK_GROUP_SIZE = "amdgpu-flat-work-group-size";

  /** Marks a kernel whose arguments the runtime is to copy as they are, whatever their types. */
  public static final String PLAIN_ARGUMENTS = "gpucc-plain-arguments";

  /** The string attribute of CUDA code: a warp has 32 lanes, and barriers count threads. */
  public static final String CUDA_WARPS = "gpucc-cuda-warps";

  /** The metadata that holds the three exact dimensions of a workgroup. */
  public static final String REQUIRED_WORK_GROUP_SIZE = "reqd_work_group_size";

  private static final int LARGEST_WORKGROUP = 1024;

  private final Signature signature;
  private final List<Argument> arguments;
  private CallingConvention convention = CallingConvention.C;
  private Attributes attributes = Attributes.NONE;
  private Attributes returnAttributes = Attributes.NONE;
  private List<Block> blocks = new ArrayList<>();
  private @Nullable List<Block> snapshot;
  private int valueCount;
  private int blockCount;

  /**
   * The instructions by id, for the garbage collector alone: it moves them in this order, and not
   * along their uses. A walk through a large function then reads memory in sequence.
   */
  private @Nullable Instruction[] inOrder = new Instruction[0];

  int version;
  private final Map<Class<?>, Object> cfgFacts = new HashMap<>();

  Function(String name, Signature signature) {
    super(name, Type.PTR);
    this.signature = signature;
    List<Argument> list = new ArrayList<>();
    for (Type type : signature.parameters()) list.add(new Argument(this, valueCount++, type));
    arguments = Collections.unmodifiableList(list);
  }

  public Signature signature() {
    return signature;
  }

  public Type returnType() {
    return signature.result();
  }

  /** Whether a call's arguments and result have this function's types. */
  public boolean accepts(Instruction call) {
    int count = arguments.size();
    if (signature.variadic() ? call.argumentCount() < count : call.argumentCount() != count) {
      return false;
    }
    for (int n = 0; n < count; n++) {
      if (!call.operand(n).type().equals(argument(n).type())) return false;
    }
    return call.type().equals(returnType());
  }

  public List<Argument> arguments() {
    return arguments;
  }

  public Argument argument(int index) {
    return arguments.get(index);
  }

  public CallingConvention convention() {
    return convention;
  }

  public void setConvention(CallingConvention convention) {
    this.convention = convention;
  }

  public boolean isKernel() {
    return convention == CallingConvention.KERNEL;
  }

  public Attributes attributes() {
    return attributes;
  }

  public void setAttributes(Attributes attributes) {
    this.attributes = attributes;
  }

  public Attributes returnAttributes() {
    return returnAttributes;
  }

  public void setReturnAttributes(Attributes returnAttributes) {
    this.returnAttributes = returnAttributes;
  }

  /** The most threads that a workgroup running this function can have. */
  public int maxWorkgroupSize() {
    if (requiredWorkgroupSize(0) > 0) {
      return requiredWorkgroupSize(0) * requiredWorkgroupSize(1) * requiredWorkgroupSize(2);
    }
    String bounds = attributes.string(FLAT_WORK_GROUP_SIZE);
    if (bounds == null) return LARGEST_WORKGROUP;
    return Integer.parseInt(bounds.substring(bounds.indexOf(',') + 1).trim());
  }

  /** The workgroup's exact size in dimension 0, 1 or 2, or 0 when it is not fixed. */
  public int requiredWorkgroupSize(int dimension) {
    Metadata.Node size = metadata().get(REQUIRED_WORK_GROUP_SIZE);
    return size == null ? 0 : (int) size.number(dimension);
  }

  @Override
  public boolean isDeclaration() {
    return blocks.isEmpty();
  }

  public Block entry() {
    return blocks.getFirst();
  }

  /** The blocks as they are now; the list does not change when blocks are added or removed. */
  public List<Block> blocks() {
    if (snapshot == null) {
      List<Block> live = new ArrayList<>(blocks.size());
      for (Block block : blocks) {
        if (!block.isErased()) live.add(block);
      }
      blocks = live;
      snapshot = Collections.unmodifiableList(new ArrayList<>(live));
    }
    return snapshot;
  }

  /** Appends an empty block. The name is a hint for the printer. */
  public Block addBlock(String name) {
    Block block = new Block(this, blockCount++, name);
    blocks.add(block);
    snapshot = null;
    return block;
  }

  /** Puts the blocks in another order; {@code order} holds each of them, the entry first. */
  public void orderBlocks(List<Block> order) {
    if (order.isEmpty() || blocks.isEmpty() || order.getFirst() != entry()) cfgChanged();
    blocks = new ArrayList<>(order);
    snapshot = null;
  }

  /** Turns the function into a declaration. */
  public void eraseBody() {
    for (Block block : blocks()) block.erase();
    orderBlocks(List.of());
  }

  /** An upper bound on the ids of arguments and instructions. */
  public int valueCount() {
    return valueCount;
  }

  /** An upper bound on the ids of blocks. */
  public int blockCount() {
    return blockCount;
  }

  /** Makes the ids of values and blocks dense, and ascending in layout order. */
  public void renumber() {
    cfgChanged();
    valueCount = arguments.size();
    blockCount = 0;
    Arrays.fill(inOrder, null);
    for (Block block : blocks()) {
      block.id = blockCount++;
      for (Instruction i = block.first; i != null; i = i.next) number(i);
    }
  }

  /** A number that differs after each change to the instructions. */
  public int version() {
    return version;
  }

  /** What an analysis has stored since the control flow graph last changed. */
  public <T> @Nullable T cached(Class<T> kind) {
    return kind.cast(cfgFacts.get(kind));
  }

  /** Keeps an immutable result that depends on blocks and edges alone. */
  public <T> T cache(T result) {
    cfgFacts.put(result.getClass(), result);
    return result;
  }

  void cfgChanged() {
    cfgFacts.clear();
  }

  void number(Instruction instruction) {
    if (valueCount >= inOrder.length) inOrder = Arrays.copyOf(inOrder, 2 * valueCount + 8);
    inOrder[valueCount] = instruction;
    instruction.id = valueCount++;
  }

  void forget(Instruction instruction) {
    inOrder[instruction.id] = null;
  }

  void blockErased() {
    snapshot = null;
  }
}
