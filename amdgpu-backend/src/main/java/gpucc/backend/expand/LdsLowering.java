package gpucc.backend.expand;

import gpucc.ir.AddressSpace;
import gpucc.ir.Block;
import gpucc.ir.CompileException;
import gpucc.ir.Function;
import gpucc.ir.GlobalVariable;
import gpucc.ir.Instruction;
import gpucc.ir.Linkage;
import gpucc.ir.Metadata;
import gpucc.ir.Module;
import gpucc.ir.Type;
import gpucc.isa.Feature;
import gpucc.isa.Target;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Gives every LDS variable and named barrier one fixed address, as {@code !absolute_symbol}.
 *
 * <p>A variable that functions name has the same address in all kernels that reach it: the lowest
 * that is free in all of them. One that only kernels name is cloned for each, and packed into what
 * is left. Dynamic LDS follows a kernel's other variables.
 */
public final class LdsLowering {
  /** Barrier N has this address plus 16 N. */
  public static final int BARRIER_BASE = 0x802000;

  private static final int BARRIER_SIZE = 16;
  private static final int MAX_BARRIERS = 16;
  private static final String ADDRESS = "absolute_symbol";
  private static final String SIZE = "amdgpu-lds-size";
  private static final String BARRIERS = "gpucc-named-barriers";

  /** The variables of one kernel, and the ranges that those with an address take. */
  private static final class Frame {
    final Function kernel;
    final List<GlobalVariable> variables = new ArrayList<>();
    final List<long[]> taken = new ArrayList<>();
    long size;

    Frame(Function kernel) {
      this.kernel = kernel;
    }
  }

  private final Module module;
  private final Target target;
  private final List<Frame> frames = new ArrayList<>();
  private final Map<GlobalVariable, List<Frame>> users = new LinkedHashMap<>();

  private LdsLowering(Module module, Target target) {
    this.module = module;
    this.target = target;
  }

  public static void run(Module module, Target target) {
    List<GlobalVariable> variables = new ArrayList<>();
    for (GlobalVariable variable : module.variables()) {
      if (variable.addressSpace() == AddressSpace.LOCAL) variables.add(variable);
    }
    if (!variables.isEmpty()) new LdsLowering(module, target).lower(variables);
  }

  /** The address that {@link #run} gave an LDS variable or named barrier. */
  public static int address(GlobalVariable variable) {
    Metadata.Node range = variable.metadata().get(ADDRESS);
    if (range == null) throw new IllegalStateException(variable + " has no address");
    return (int) range.number(0);
  }

  /** The bytes of LDS that a kernel has before the dynamic ones. */
  public static int size(Function kernel) {
    return number(kernel, SIZE);
  }

  /** The highest number of a named barrier that a kernel reaches, or 0. */
  public static int namedBarriers(Function kernel) {
    return number(kernel, BARRIERS);
  }

  private static int number(Function kernel, String key) {
    String text = kernel.attributes().string(key);
    return text == null ? 0 : Integer.parseInt(text.split(",", -1)[0]);
  }

  private void lower(List<GlobalVariable> variables) {
    for (GlobalVariable variable : variables) users.put(variable, new ArrayList<>());
    findUsers();
    numberBarriers();
    List<GlobalVariable> fixed = new ArrayList<>();
    for (GlobalVariable variable : users.keySet()) {
      if (!isBarrier(variable) && !isDynamic(variable)) fixed.add(variable);
    }
    // Widely shared variables first, so that few kernels get holes; then without padding.
    fixed.sort((a, b) -> Long.compare(priority(b), priority(a)));
    for (GlobalVariable variable : fixed) place(variable);
    placeDynamic();
    for (Frame frame : frames) {
      if (frame.size > target.maxLdsBytes()) {
        throw new CompileException(
            frame.kernel.location(),
            "kernel '"
                + frame.kernel.name()
                + "' uses "
                + frame.size
                + " bytes of shared memory, but "
                + target.processor()
                + " has "
                + target.maxLdsBytes());
      }
      if (frame.size > 0) {
        frame.kernel.setAttributes(frame.kernel.attributes().with(SIZE, Long.toString(frame.size)));
      }
    }
  }

  private long priority(GlobalVariable variable) {
    return (long) usersOf(variable).size() << 32 | variable.alignment();
  }

  private List<Frame> usersOf(GlobalVariable variable) {
    return users.computeIfAbsent(variable, _ -> new ArrayList<>());
  }

  private void findUsers() {
    LdsUses uses = new LdsUses(module);
    for (Function function : module.definedFunctions()) {
      if (function.isKernel()) frames.add(new Frame(function));
    }
    frames.sort((a, b) -> a.kernel.name().compareTo(b.kernel.name()));
    for (Frame frame : frames) {
      for (GlobalVariable variable : uses.reachedByCalls(frame.kernel)) use(frame, variable);
    }
    // The last kernel that names a variable keeps it, unless functions need it.
    for (Frame frame : frames.reversed()) {
      Set<GlobalVariable> reached = Set.copyOf(frame.variables);
      for (GlobalVariable variable : uses.namedBy(frame.kernel)) {
        if (reached.contains(variable)) continue;
        List<Frame> others = usersOf(variable);
        boolean keeps = others.isEmpty() || (isBarrier(variable) && others.size() > 1);
        use(frame, keeps ? variable : cloneFor(frame.kernel, variable));
      }
    }
  }

  private void use(Frame frame, GlobalVariable variable) {
    frame.variables.add(variable);
    usersOf(variable).add(frame);
  }

  private GlobalVariable cloneFor(Function kernel, GlobalVariable original) {
    GlobalVariable clone =
        module.addVariable(
            module.uniqueName(original.name() + "." + kernel.name()),
            original.valueType(),
            AddressSpace.LOCAL);
    clone.copyPropertiesFrom(original);
    clone.setInitializer(original.initializer());
    clone.setComdat(null);
    if (!clone.isDeclaration()) clone.setLinkage(Linkage.INTERNAL);
    for (Block block : kernel.blocks()) {
      for (Instruction instruction : block) {
        for (int i = 0; i < instruction.operandCount(); i++) {
          if (instruction.operand(i) == original) instruction.setOperand(i, clone);
        }
      }
    }
    return clone;
  }

  private static boolean isBarrier(GlobalVariable variable) {
    Type type = variable.valueType();
    while (type.isAggregate() && type.memberCount() > 0) type = type.member(0);
    return type instanceof Type.Opaque opaque && opaque.name().equals(Type.Opaque.NAMED_BARRIER);
  }

  private static boolean isDynamic(GlobalVariable variable) {
    return !isBarrier(variable) && (variable.isDeclaration() || variable.valueType().size() == 0);
  }

  private static void setAddress(GlobalVariable variable, long address) {
    variable.metadata().put(ADDRESS, Metadata.numbers(address, address + 1));
  }

  /** Barriers that several kernels share come first, then each kernel's own; both by name. */
  private void numberBarriers() {
    List<GlobalVariable> barriers = new ArrayList<>();
    for (GlobalVariable variable : users.keySet()) {
      if (isBarrier(variable)) barriers.add(variable);
    }
    barriers.sort((a, b) -> a.name().compareTo(b.name()));
    int shared = 0;
    for (GlobalVariable barrier : barriers) {
      if (usersOf(barrier).size() > 1) shared = number(barrier, shared);
    }
    for (GlobalVariable barrier : barriers) {
      List<Frame> owners = usersOf(barrier);
      if (owners.size() <= 1) {
        number(
            barrier,
            owners.isEmpty() ? shared : Math.max(shared, namedBarriers(owners.getFirst().kernel)));
      }
    }
  }

  /** Numbers a barrier, or an array of them, after {@code last}, and returns the new last. */
  private int number(GlobalVariable barrier, int last) {
    setAddress(barrier, BARRIER_BASE + BARRIER_SIZE * (last + 1L));
    long highest = last + barrier.valueType().size() / BARRIER_SIZE;
    for (Frame frame : usersOf(barrier)) {
      Function kernel = frame.kernel;
      if (!target.has(Feature.NAMED_BARRIERS)) {
        throw new CompileException(
            kernel.location(),
            "named barriers are not available on " + target.processor() + "; they need gfx1250");
      }
      if (highest > MAX_BARRIERS) {
        throw new CompileException(
            kernel.location(),
            "kernel '"
                + kernel.name()
                + "' needs "
                + highest
                + " named barriers, but "
                + target.processor()
                + " has "
                + MAX_BARRIERS);
      }
      kernel.setAttributes(kernel.attributes().with(BARRIERS, Long.toString(highest)));
    }
    return (int) highest;
  }

  private void place(GlobalVariable variable) {
    long size = variable.valueType().size();
    List<long[]> taken = new ArrayList<>();
    for (Frame frame : usersOf(variable)) taken.addAll(frame.taken);
    taken.sort((a, b) -> Long.compare(a[0], b[0]));
    long address = 0;
    for (long[] range : taken) {
      if (address + size <= range[0]) break;
      address = Math.max(address, Type.alignUp(range[1], variable.alignment()));
    }
    setAddress(variable, address);
    for (Frame frame : usersOf(variable)) {
      frame.taken.add(new long[] {address, address + size});
      frame.size = Math.max(frame.size, address + size);
    }
  }

  /** All dynamic variables of a kernel start at its end, so kernels that share one end together. */
  private void placeDynamic() {
    for (boolean changed = true; changed; ) {
      changed = false;
      for (GlobalVariable variable : users.keySet()) {
        if (!isDynamic(variable)) continue;
        long address = 0;
        for (Frame frame : usersOf(variable)) {
          address = Math.max(address, Type.alignUp(frame.size, variable.alignment()));
        }
        setAddress(variable, address);
        for (Frame frame : usersOf(variable)) {
          changed |= frame.size != address;
          frame.size = address;
        }
      }
    }
  }
}
