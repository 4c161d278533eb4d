package gpucc.irgen.ptx;

import static gpucc.ir.Type.I64;

import gpucc.ir.AddressSpace;
import gpucc.ir.AtomicOp;
import gpucc.ir.Block;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.MemoryAccess;
import gpucc.ir.Op;
import gpucc.ir.Ordering;
import gpucc.ir.Predicate;
import gpucc.ir.SyncScope;
import gpucc.ir.Type;
import gpucc.ir.Value;
import java.util.ArrayList;
import java.util.List;

/** Moves, loads, stores, atomics, fences and conversions of addresses. */
final class PtxMovement extends PtxTranslator {
  private static final int WIDEST_ACCESS = 16;

  PtxMovement(PtxMachine machine, PtxInstruction instruction) {
    super(machine, instruction);
  }

  /** False if the instruction is of another family. */
  boolean translate() {
    switch (instruction.name) {
      case "mov" -> move();
      case "ld", "ldu" -> access(true);
      case "st" -> access(false);
      case "atom" -> result(atomic(1));
      case "red" -> atomic(0);
      case "cvta" -> convertAddress();
      case "isspacep" -> result(isInSpace());
      case "membar", "fence" -> fence();
      case "prefetch", "prefetchu", "applypriority", "discard" ->
          instruction.takeAny("global", "local", "L1", "L2");
      case "createpolicy" -> {
        instruction.takeAny("range", "fractional", "cvt", "global", "L2");
        result(Constant.i64(0));
      }
      case "cp" -> copy();
      default -> {
        return false;
      }
    }
    return true;
  }

  private void move() {
    String vector = instruction.takeAny("v2", "v4");
    if (vector.isEmpty()) {
      result(source(1));
      return;
    }
    List<String> to = elements(0, vector);
    List<Value> values =
        elements(1, vector).stream().map(it -> machine.read(it, instruction.type(0))).toList();
    for (int i = 0; i < to.size(); i++) machine.write(to.get(i), values.get(i), false);
  }

  private List<String> elements(int index, String vector) {
    List<String> elements = machine.parts(instruction.operand(index));
    if (elements.size() != (vector.isEmpty() ? 1 : vector.charAt(1) - '0')) {
      throw instruction.unsupported();
    }
    return elements;
  }

  private void fence() {
    // Aliases of memory share its caches, so a proxy needs no more than any other access.
    boolean isProxy = instruction.take("proxy");
    if (instruction.take("relaxed")
        || (isProxy && instruction.takeAny("alias", "async", "global", "shared::cta").isEmpty())) {
      throw instruction.unsupported();
    }
    builder.fence(ordering(Ordering.SEQ_CST), scope());
  }

  private Ordering ordering(Ordering otherwise) {
    return switch (instruction.takeAny("weak", "relaxed", "acquire", "release", "acq_rel", "sc")) {
      case "relaxed" -> Ordering.MONOTONIC;
      case "acquire" -> Ordering.ACQUIRE;
      case "release" -> Ordering.RELEASE;
      case "acq_rel" -> Ordering.ACQ_REL;
      default -> otherwise;
    };
  }

  private SyncScope scope() {
    return switch (instruction.takeAny("cta", "gl", "gpu", "sys")) {
      case "cta" -> SyncScope.WORKGROUP;
      case "sys" -> SyncScope.SYSTEM;
      default -> SyncScope.AGENT;
    };
  }

  private void access(boolean isLoad) {
    PtxType element = instruction.type(0);
    Value pointer = address(isLoad ? 1 : 0, space());
    String vector = instruction.takeAny("v2", "v4", "v8");
    int data = isLoad ? 0 : 1;
    List<String> registers =
        vector.isEmpty() ? List.of(instruction.operand(data)) : elements(data, vector);
    boolean isList = registers.size() > 1;
    if (isList && element.bits() > 64) throw instruction.unsupported();
    // As an integer, a wider value would be split.
    Type lane =
        element.bits() > 64
            ? Type.vector(Type.I32, element.bits() / 32)
            : Type.integer(element.bits());
    Type type = isList ? Type.vector(lane, registers.size()) : lane;
    // Programs poll memory with accesses that bypass the first-level cache, or with `asm volatile`.
    String cache =
        instruction.takeAny("volatile", "mmio", "cv", "cg", "wt", "nc", "ca", "cs", "lu", "wb");
    boolean isVolatile =
        List.of("volatile", "mmio", "cv", "cg", "wt").contains(cache)
            || (machine.isVolatile && !cache.equals("nc"));
    int flags = isVolatile ? Flags.VOLATILE : Flags.NONE;
    Ordering ordering = ordering(Ordering.NOT_ATOMIC);
    if (element.bits() == 1 || (isLoad ? ordering.releases() : ordering.acquires())) {
      throw instruction.unsupported();
    }
    SyncScope scope = scope();
    int size = (int) type.size();
    // A vector stays one access: CUB's scans publish a value and its flag together.
    if (ordering != Ordering.NOT_ATOMIC && size > WIDEST_ACCESS) throw instruction.unsupported();
    MemoryAccess access =
        ordering == Ordering.NOT_ATOMIC
            ? MemoryAccess.plain(size)
            : MemoryAccess.atomic(size, ordering, scope);
    if (isLoad) {
      Value value = builder.load(type, pointer, access, flags);
      for (int i = 0; i < registers.size(); i++) {
        machine.write(
            registers.get(i),
            isList ? builder.extractElement(value, i) : value,
            element.isSigned());
      }
      return;
    }
    List<Value> lanes = new ArrayList<>();
    for (String register : registers) {
      lanes.add(builder.bitcast(machine.read(register, element), lane));
    }
    builder.store(pointer, isList ? builder.vector(lanes) : lanes.getFirst(), access, flags);
  }

  private Value atomic(int addressIndex) {
    PtxType type = instruction.type(0);
    if (type.bits() < 16 || type.bits() > 64 || (type.type().isVector() && !type.isFloat())) {
      throw instruction.unsupported();
    }
    Value pointer = address(addressIndex, space());
    Ordering ordering = ordering(Ordering.MONOTONIC);
    SyncScope scope = scope();
    instruction.take("noftz");
    Value value = source(addressIndex + 1);
    if (!type.isFloat() && instruction.take("cas")) {
      return builder.extractValue(
          builder.compareExchange(pointer, value, source(addressIndex + 2), ordering, scope), 0);
    }
    AtomicOp op =
        switch (type.isFloat()
            ? instruction.takeAny("add")
            : instruction.takeAny("add", "and", "or", "xor", "exch", "inc", "dec", "min", "max")) {
          case "add" -> type.isFloat() ? AtomicOp.FADD : AtomicOp.ADD;
          case "and" -> AtomicOp.AND;
          case "or" -> AtomicOp.OR;
          case "xor" -> AtomicOp.XOR;
          case "exch" -> AtomicOp.XCHG;
          case "inc" -> AtomicOp.UINC_WRAP;
          case "dec" -> AtomicOp.UDEC_WRAP;
          case "min" -> type.isSigned() ? AtomicOp.MIN : AtomicOp.UMIN;
          case "max" -> type.isSigned() ? AtomicOp.MAX : AtomicOp.UMAX;
          default -> throw instruction.unsupported();
        };
    return builder.atomicRmw(op, pointer, value, ordering, scope);
  }

  private void convertAddress() {
    Type space = space();
    if (instruction.take("to")) {
      result(builder.trunc(source(1, PtxType.U64), Type.integer(space.bits())));
    } else {
      Value generic =
          builder.addressSpaceCast(
              machine.address(instruction.operand(1), space), AddressSpace.FLAT);
      result(builder.cast(Op.PTRTOINT, generic, I64));
    }
  }

  private Value isInSpace() {
    String question =
        switch (instruction.takeAny("const", "param", "param::entry")) {
          case "const" -> "__isConstant";
          case "" -> {
            Type space = space();
            if (space.equals(Type.LOCAL_PTR)) yield "__isShared";
            yield space.equals(Type.PRIVATE_PTR) ? "__isLocal" : "__isGlobal";
          }
          default -> "__isGridConstant";
        };
    return isSet(library(question, machine.address(instruction.operand(1), Type.PTR)));
  }

  /** {@code cp.async} completes at once, so there is never anything to wait for. */
  private void copy() {
    if (!instruction.take("async")) throw instruction.unsupported();
    if (instruction.take("bulk")) {
      new PtxMemoryBarriers(machine, instruction).bulkCopy();
      return;
    }
    if (!instruction.takeAny("commit_group", "wait_group", "wait_all").isEmpty()) return;
    if (instruction.take("mbarrier") && instruction.take("arrive")) {
      new PtxMemoryBarriers(machine, instruction).arriveAfterCopies();
      return;
    }
    instruction.takeAny("ca", "cg", "shared", "shared::cta", "global");
    instruction.checkAllTaken();
    long bytes = PtxConstants.evaluate(instruction.operand(2));
    if (bytes != 4 && bytes != 8 && bytes != 16) throw instruction.unsupported();
    Value to = address(0, Type.LOCAL_PTR);
    Value from = address(1, Type.GLOBAL_PTR);
    Value size = Constant.i64(bytes);
    Value read = instruction.operands.size() == 3 ? size : bytesRead(size);
    Block whole = builder.function().addBlock("copy.whole");
    Block part = builder.function().addBlock("copy.part");
    Block after = builder.function().addBlock("copy.end");
    builder.branch(builder.compare(Predicate.EQ, read, size), whole, part);
    builder.positionAtEnd(whole);
    builder.memcpy(to, from, size, (int) bytes);
    builder.branch(after);
    builder.positionAtEnd(part);
    builder.memset(to, Constant.zero(Type.I8), size, (int) bytes);
    builder.memcpy(to, from, read, 1);
    builder.branch(after);
    builder.positionAtEnd(after);
  }

  /** The fourth operand is their number, or a predicate that says to read none. */
  private Value bytesRead(Value all) {
    return machine.isPredicate(instruction.operand(3))
        ? builder.select(source(3, PtxType.PREDICATE), Constant.i64(0), all)
        : builder.zext(source(3, PtxType.U32), I64);
  }
}
