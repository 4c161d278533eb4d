package gpucc.backend.select;

import static gpucc.backend.mir.Arg.Imm.ZERO;
import static gpucc.backend.mir.Arg.imm;

import gpucc.backend.abi.KernelSetup;
import gpucc.backend.abi.Need;
import gpucc.backend.mir.Arg;
import gpucc.backend.mir.Bank;
import gpucc.backend.mir.Convention;
import gpucc.backend.mir.Inst;
import gpucc.backend.mir.Slice;
import gpucc.isa.Feature;
import gpucc.isa.Register;
import gpucc.isa.program.KernelDescriptor.Input;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Takes a function's inputs out of the registers in which the hardware or a caller left them. */
final class Inputs {
  /** The VGPR in which a callable function gets the three work-item ids, ten bits each. */
  static final int PACKED_IDS = 31;

  private static final int ID_BITS = 10;
  private static final int GROUP_X_TTMP = 9;
  private static final int GROUP_YZ_TTMP = 7;

  private final Selection s;
  private final Set<Need> needs;
  private final @Nullable KernelSetup setup;
  private final List<Arg> arriving = new ArrayList<>();
  private final List<Arg> kept = new ArrayList<>();
  private final Map<Need, Words> values = new EnumMap<>(Need.class);
  private @Nullable Slice kernarg;
  private @Nullable Slice packedIds;

  Inputs(Selection selection, Set<Need> needs, @Nullable KernelSetup setup) {
    this.s = selection;
    this.needs = needs;
    this.setup = setup;
  }

  /** The SGPR in which the calling convention passes an input, or -1. */
  int conventionRegister(Need need) {
    boolean groupsInTraps = s.target.has(Feature.ARCHITECTED_WORKGROUP_IDS);
    return switch (need) {
      case DISPATCH_POINTER -> Convention.DISPATCH_POINTER.index();
      case QUEUE_POINTER -> Convention.QUEUE_POINTER.index();
      case HIDDEN_ARGUMENTS -> 8;
      case GROUP_X -> groupsInTraps ? -1 : 12;
      case GROUP_Y -> groupsInTraps ? -1 : 13;
      case GROUP_Z -> groupsInTraps ? -1 : 14;
      default -> -1;
    };
  }

  /** The value that a register has on entry. Call this before {@link #start}. */
  Slice receive(Bank bank, int register, int size) {
    arriving.add(s.function.newPinned(bank, register, size));
    Slice value = s.emit.temp(bank, size);
    kept.add(value);
    return value;
  }

  void start() {
    if (setup != null) receiveFromHardware(setup);
    else receiveFromCaller();
    s.emit.add(new Inst(Inst.Kind.START, arriving.toArray(Inst.NONE)));
    if (!kept.isEmpty()) {
      s.emit.add(new Inst(Inst.Kind.COPY, kept.toArray(Inst.NONE), arriving.toArray(Inst.NONE)));
    }
    for (int dimension = 0; dimension < 3; dimension++) {
      if (needs.contains(Need.workitem(dimension))) unpackWorkitem(dimension);
      if (needs.contains(Need.group(dimension))
          && s.target.has(Feature.ARCHITECTED_WORKGROUP_IDS)) {
        values.put(Need.group(dimension), Words.of(groupFromTrapRegisters(dimension)));
      }
    }
    if (setup != null && needs.contains(Need.HIDDEN_ARGUMENTS)) {
      Words offset = Words.constant(setup.arguments().hiddenOffset());
      values.put(Need.HIDDEN_ARGUMENTS, s.alu.add(kernarg(), offset));
    }
  }

  private void receiveFromHardware(KernelSetup kernel) {
    if (kernel.has(Input.KERNARG_POINTER)) {
      kernarg = receive(Bank.SCALAR, kernel.register(Input.KERNARG_POINTER), 2);
      s.function.setReadable(kernarg, kernel.arguments().size());
    }
    receiveInput(kernel, Need.DISPATCH_POINTER, Input.DISPATCH_POINTER);
    receiveInput(kernel, Need.QUEUE_POINTER, Input.QUEUE_POINTER);
    boolean packed = s.target.has(Feature.PACKED_WORKITEM_IDS);
    if (packed) packedIds = receive(Bank.VECTOR, 0, 1);
    for (int dimension = 0; dimension < 3; dimension++) {
      if (!s.target.has(Feature.ARCHITECTED_WORKGROUP_IDS)) {
        receiveInput(kernel, Need.group(dimension), KernelSetup.groupId(dimension));
      }
      if (!packed && needs.contains(Need.workitem(dimension))) {
        values.put(Need.workitem(dimension), Words.of(receive(Bank.VECTOR, dimension, 1)));
      }
    }
  }

  private void receiveInput(KernelSetup kernel, Need need, Input input) {
    if (!needs.contains(need)) return;
    values.put(need, Words.of(receive(Bank.SCALAR, kernel.register(input), input.registers())));
  }

  private void receiveFromCaller() {
    for (Need need : needs) {
      int register = conventionRegister(need);
      boolean pointer = need.compareTo(Need.DISPATCH_POINTER) >= 0;
      if (register >= 0) {
        values.put(need, Words.of(receive(Bank.SCALAR, register, pointer ? 2 : 1)));
      }
    }
    if (needsWorkitems(needs)) packedIds = receive(Bank.VECTOR, PACKED_IDS, 1);
  }

  static boolean needsWorkitems(Set<Need> needs) {
    return needs.contains(Need.WORKITEM_X)
        || needs.contains(Need.WORKITEM_Y)
        || needs.contains(Need.WORKITEM_Z);
  }

  private void unpackWorkitem(int dimension) {
    if (packedIds == null) return;
    // The hardware leaves zeros in the fields of the ids that the descriptor does not enable.
    boolean highest = setup != null && setup.workitemIds() == dimension + 1;
    Arg id =
        highest && dimension == 0
            ? packedIds
            : s.alu.field(packedIds, dimension * ID_BITS, ID_BITS, false);
    values.put(Need.workitem(dimension), Words.of(id));
  }

  private Arg groupFromTrapRegisters(int dimension) {
    Register register = Register.ttmp(dimension == 0 ? GROUP_X_TTMP : GROUP_YZ_TTMP);
    Arg word = Arg.Fixed.of(register);
    return dimension == 0 ? word : s.alu.field(word, 16 * (dimension - 1), 16, false);
  }

  Words get(Need need) {
    return Objects.requireNonNull(values.get(need));
  }

  /** The three work-item ids as a callee expects them. */
  Arg packedWorkitems() {
    if (packedIds != null) return packedIds;
    Arg packed = ZERO;
    for (int dimension = 0; dimension < 3; dimension++) {
      Words id = values.get(Need.workitem(dimension));
      if (id != null) packed = s.alu.or(packed, s.alu.shl(id.low(), imm(dimension * ID_BITS)));
    }
    return packed;
  }

  Words kernarg() {
    return kernarg == null ? Words.constant(0) : Words.of(kernarg);
  }

  @Nullable KernelSetup setup() {
    return setup;
  }

  /** The private address of a byte of the frame. */
  Arg frameAddress(int offset) {
    Register base = s.function.frame().base();
    if (base == null) return imm(offset);
    int scale = Integer.numberOfTrailingZeros(Convention.stackScale(s.target));
    return s.alu.add(s.alu.shr(Arg.Fixed.of(base), imm(scale), false), imm(offset));
  }
}
