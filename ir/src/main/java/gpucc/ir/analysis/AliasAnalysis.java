package gpucc.ir.analysis;

import gpucc.ir.AddressSpace;
import gpucc.ir.Argument;
import gpucc.ir.Attribute;
import gpucc.ir.Flags;
import gpucc.ir.Function;
import gpucc.ir.GlobalVariable;
import gpucc.ir.Instruction;
import gpucc.ir.Local;
import gpucc.ir.Op;
import gpucc.ir.Use;
import gpucc.ir.Value;
import gpucc.ir.analysis.Addresses.Address;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Tells accesses apart by address space, by object and by offset. Types play no part, since GPU
 * programs pun them freely.
 */
public final class AliasAnalysis {
  /** What a function does with the pointers that it derives from one of its own objects. */
  private enum Usage {
    READ,
    WRITTEN,
    ESCAPED
  }

  private final Addresses addresses;
  private final Map<Value, Value> objects = new HashMap<>();
  private final Map<Local, Usage> usages = new HashMap<>();

  public AliasAnalysis(Function function) {
    this(new Addresses(function, new ValueFacts(function)));
  }

  public AliasAnalysis(Addresses addresses) {
    this.addresses = addresses;
  }

  public Addresses addresses() {
    return addresses;
  }

  /**
   * Whether {@code other} may write, or order against other threads' writes, what an access
   * touches. The values that the access's address depends on must not change between the two.
   */
  public boolean mayClobber(Instruction other, Instruction access) {
    return other.mayWriteMemory() && !isInvariant(access) && mayTouch(other, access);
  }

  /** Whether {@code other} may read or write what an access touches. */
  public boolean mayTouch(Instruction other, Instruction access) {
    if (!other.mayReadMemory() && !other.mayWriteMemory()) return false;
    Value object = object(access.pointer());
    if (!other.op().isMemoryAccess() || orders(other, access)) {
      boolean usesPointers = other.operandCount() > 0 || other.is(Op.CALL);
      return !object.is(Op.ALLOCA)
          || (usesPointers && usage((Local) object) == Usage.ESCAPED)
          || (other.op().isMemoryAccess() && mayOverlap(other, access));
    }
    return mayOverlap(other, access);
  }

  /** Warp-synchronous programs count on volatile accesses to keep plain ones in place, too. */
  private static boolean orders(Instruction other, Instruction access) {
    if (other.access().ordering().acquires() || other.access().ordering().releases()) return true;
    return other.has(Flags.VOLATILE)
        && AddressSpace.overlap(
            other.pointer().type().addressSpace(), access.pointer().type().addressSpace());
  }

  /** A load from memory that does not change while the kernel runs. */
  public static boolean isInvariant(Instruction access) {
    if (!access.is(Op.LOAD) || !access.isSimpleAccess()) return false;
    int space = access.pointer().type().addressSpace();
    return access.has(Flags.INVARIANT)
        || space == AddressSpace.CONSTANT
        || space == AddressSpace.CONSTANT_32BIT;
  }

  private boolean mayOverlap(Instruction first, Instruction second) {
    Value p = first.pointer();
    Value q = second.pointer();
    if (!AddressSpace.overlap(p.type().addressSpace(), q.type().addressSpace())) return false;
    Value a = object(p);
    Value b = object(q);
    if (!a.equals(b)) return mayShareBytes(a, b);
    Address x = addresses.of(p);
    Address y = addresses.of(q);
    if (!x.base().equals(y.base()) || !x.offset().hasSameTerms(y.offset())) return true;
    long apart = y.constant() - x.constant();
    long distance = p.type().bits() == 32 ? (int) apart : apart;
    return distance < first.accessType().storeSize() && -distance < second.accessType().storeSize();
  }

  public Value object(Value pointer) {
    Value object = objects.get(pointer);
    if (object == null) {
      object = Pointers.object(pointer);
      objects.put(pointer, object);
    }
    return object;
  }

  /** Whether two results of {@link #object} may be, or overlap, the same object. */
  public boolean mayShareBytes(Value a, Value b) {
    return a.equals(b) || (!areDistinct(a, b) && !areDistinct(b, a));
  }

  private boolean areDistinct(Value a, Value b) {
    if (a instanceof GlobalVariable x && b instanceof GlobalVariable y) {
      // All arrays of dynamic LDS start at the same address.
      return !(x.addressSpace() == AddressSpace.LOCAL && x.isDeclaration() && y.isDeclaration());
    }
    if (a instanceof GlobalVariable x
        && x.addressSpace() == AddressSpace.LOCAL
        && !x.isDeclaration()) {
      return b instanceof Argument argument && argument.function().isKernel();
    }
    if (!isOwnObject(a)) return false;
    if (b instanceof Argument || b instanceof GlobalVariable || b.is(Op.ALLOCA)) return true;
    return (b.is(Op.LOAD) || b.is(Op.CALL) || b.is(Op.INTRINSIC))
        && usage((Local) a) != Usage.ESCAPED;
  }

  /** Memory that the function reaches only through this pointer, unless it hands the pointer on. */
  private static boolean isOwnObject(Value object) {
    return object.is(Op.ALLOCA)
        || (object instanceof Argument argument
            && (argument.attributes().has(Attribute.NO_ALIAS)
                || argument.attributes().has(Attribute.BY_VALUE)));
  }

  /** Whether no thread of a kernel can write the object while the kernel runs. */
  public boolean isNeverWritten(Value object) {
    if (object instanceof GlobalVariable variable) return variable.isReadOnly();
    return object instanceof Argument argument
        && argument.function().isKernel()
        && argument.attributes().has(Attribute.NO_ALIAS)
        && (argument.attributes().has(Attribute.READ_ONLY) || usage(argument) == Usage.READ);
  }

  private Usage usage(Local object) {
    Usage usage = usages.get(object);
    if (usage == null) {
      usage = findUsage(object);
      usages.put(object, usage);
    }
    return usage;
  }

  private static Usage findUsage(Local object) {
    Usage usage = Usage.READ;
    Set<Local> seen = new HashSet<>();
    List<Local> work = new ArrayList<>(List.of(object));
    while (!work.isEmpty()) {
      for (Use use = work.removeLast().firstUse(); use != null; use = use.next()) {
        Instruction user = use.user();
        switch (user.op()) {
          case PTRADD, ADDRSPACECAST, PHI, SELECT -> {
            if (seen.add(user)) work.add(user);
          }
          case LOAD, ICMP -> {}
          case STORE, ATOMICRMW, CMPXCHG -> {
            if (use.index() != 0) return Usage.ESCAPED;
            usage = Usage.WRITTEN;
          }
          default -> {
            return Usage.ESCAPED;
          }
        }
      }
    }
    return usage;
  }
}
