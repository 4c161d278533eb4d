package gpucc.ir.memory;

import gpucc.ir.AddressSpace;
import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Function;
import gpucc.ir.GlobalVariable;
import gpucc.ir.Instruction;
import gpucc.ir.MemoryAccess;
import gpucc.ir.Module;
import gpucc.ir.Op;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.ir.analysis.Addresses;
import gpucc.ir.analysis.Addresses.Address;
import gpucc.ir.analysis.AliasAnalysis;
import gpucc.ir.analysis.Pointers;
import gpucc.ir.analysis.ValueFacts;
import gpucc.ir.edit.DeadCode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Joins neighbouring loads or stores of a block into accesses of up to 16 bytes. Accesses whose
 * addresses differ by constants form a group for as long as they may all move together: loads up to
 * the first, stores down to the last.
 */
public final class AccessMerger {
  private static final int WIDEST = 16;
  private static final int LARGEST_GROUP = 256;
  private static final int MOST_WRITES_PASSED = 64;
  private static final int MOST_OPEN_STORES = 64;

  private record Member(Instruction access, long offset, int position)
      implements Comparable<Member> {
    long end() {
      return offset + access.accessType().storeSize();
    }

    @Override
    public int compareTo(Member other) {
      return Long.compare(offset, other.offset);
    }
  }

  /** {@code firstWrite} counts the block's writes that came before the group. */
  private record Group(List<Member> members, int firstWrite) {}

  private final ValueFacts facts;
  private final AliasAnalysis aliases;
  private final Builder builder = new Builder();

  private final boolean unaligned;

  private AccessMerger(Function function, boolean unaligned) {
    this.unaligned = unaligned;
    facts = new ValueFacts(function);
    aliases = new AliasAnalysis(new Addresses(function, facts));
  }

  /** The wide LDS instructions need aligned addresses. */
  public static void alignSharedArrays(Module module) {
    for (GlobalVariable variable : module.variables()) {
      if (variable.addressSpace() != AddressSpace.LOCAL
          || variable.valueType() instanceof Type.Opaque) {
        continue;
      }
      long size = variable.valueType().size();
      // Sizes that are not multiples of the alignment would need padding, and LDS may be full.
      int natural = variable.isDeclaration() ? WIDEST : MemoryAccess.alignmentAt(WIDEST, size);
      variable.setAlignment(Math.max(variable.alignment(), natural));
    }
  }

  /** With {@code unaligned}, global memory takes words at any address. */
  public static void run(Function function, boolean unaligned) {
    AccessMerger merger = new AccessMerger(function, unaligned);
    // Loads go first and alone: moving both kinds at once could make them cross.
    for (Block block : function.blocks()) {
      for (Group group : merger.loadGroups(block)) merger.merge(group.members());
      for (Group group : merger.storeGroups(block)) merger.merge(group.members());
    }
    DeadCode.run(function);
  }

  private static boolean isCandidate(Instruction i, Op op) {
    if (!i.is(op) || !i.isSimpleAccess() || i.accessType().memberCount() > 0) return false;
    int bits = i.accessType().bits();
    return bits >= 8 && bits <= 64 && Integer.bitCount(bits) == 1;
  }

  private List<Group> loadGroups(Block block) {
    List<Group> groups = new ArrayList<>();
    Map<Address, Group> open = new LinkedHashMap<>();
    List<Instruction> writes = new ArrayList<>();
    int position = 0;
    for (Instruction i : block) {
      if (i.mayWriteMemory()) writes.add(i);
      if (!isCandidate(i, Op.LOAD)) continue;
      Address address = aliases.addresses().of(i.pointer());
      Group group = open.get(address.family());
      if (group == null
          || group.members().size() == LARGEST_GROUP
          || !canRise(i, writes, group.firstWrite())) {
        group = new Group(new ArrayList<>(), writes.size());
        groups.add(group);
        open.put(address.family(), group);
      }
      group.members().add(new Member(i, address.constant(), position++));
    }
    return groups;
  }

  private boolean canRise(Instruction load, List<Instruction> writes, int first) {
    if (writes.size() - first > MOST_WRITES_PASSED) return false;
    for (int n = first; n < writes.size(); n++) {
      Instruction write = writes.get(n);
      if (!write.op().isMemoryAccess()
          ? load.pointer().type().addressSpace() != AddressSpace.CONSTANT
          : aliases.mayClobber(write, load)) {
        return false;
      }
    }
    return true;
  }

  private List<Group> storeGroups(Block block) {
    List<Group> groups = new ArrayList<>();
    Map<Address, Group> open = new LinkedHashMap<>();
    int position = 0;
    for (Instruction i : block) {
      if (!i.mayReadMemory() && !i.mayWriteMemory()) continue;
      int waiting = 0;
      for (var iterator = open.values().iterator(); iterator.hasNext(); ) {
        Group group = iterator.next();
        if (blocks(i, group)) iterator.remove();
        else waiting += group.members().size();
      }
      if (waiting >= MOST_OPEN_STORES) open.clear();
      if (!isCandidate(i, Op.STORE)) continue;
      Address address = aliases.addresses().of(i.pointer());
      Group group = open.get(address.family());
      if (group == null) {
        group = new Group(new ArrayList<>(), 0);
        groups.add(group);
        open.put(address.family(), group);
      }
      group.members().add(new Member(i, address.constant(), position++));
    }
    return groups;
  }

  private boolean blocks(Instruction other, Group stores) {
    if (AliasAnalysis.isInvariant(other)) return false;
    for (Member member : stores.members()) {
      if (!other.op().isMemoryAccess() || aliases.mayTouch(other, member.access())) return true;
    }
    return false;
  }

  private void merge(List<Member> members) {
    members.sort(null);
    Member best = members.getFirst();
    int bestAlignment = 1;
    for (Member member : members) {
      int known =
          Math.max(
              member.access().access().alignment(),
              Pointers.alignment(member.access().pointer(), facts));
      if (known > bestAlignment) {
        best = member;
        bestAlignment = known;
      }
    }
    for (int start = 0; start < members.size(); ) {
      Member first = members.get(start);
      Instruction access = first.access();
      int alignment =
          Math.min(
              WIDEST,
              Math.max(
                  access.access().alignment(),
                  MemoryAccess.alignmentAt(bestAlignment, first.offset() - best.offset())));
      int end = longestRun(members, start, alignment);
      if (end - start == 1) {
        access.setDetail(access.access().withAlignment(alignment));
      } else if (access.is(Op.LOAD)) {
        mergeLoads(members.subList(start, end), alignment);
      } else {
        mergeStores(members.subList(start, end), alignment);
      }
      start = end;
    }
  }

  private int longestRun(List<Member> members, int start, int alignment) {
    Member first = members.get(start);
    int space = first.access().pointer().type().addressSpace();
    // Reading an unused word between two used ones is harmless, and cheaper than a second load.
    boolean skips =
        first.access().is(Op.LOAD)
            && (space == AddressSpace.GLOBAL || space == AddressSpace.CONSTANT);
    int end = start + 1;
    for (int n = start + 1; n < members.size(); n++) {
      Member member = members.get(n);
      long gap = member.offset() - members.get(n - 1).end();
      long at = member.offset() - first.offset();
      long size = member.end() - member.offset();
      if (gap < 0
          || gap > (skips && alignment >= 4 ? 4 : 0)
          || at + size > WIDEST
          || at % Math.min(4, size) != 0) {
        break;
      }
      // A record that is read up to its last word has the rest of that word as padding.
      boolean padded =
          skips && alignment >= 4 && (at + size > 12 || (at + size > 4 && alignment >= 8));
      if (isLegal(padded ? Type.alignUp(at + size, 4) : at + size, alignment, space)) end = n + 1;
    }
    return end;
  }

  private boolean isLegal(long size, int alignment, int space) {
    if (unaligned && space == AddressSpace.GLOBAL && size % 4 == 0) return true;
    if (size < 4) return size == 2 && alignment >= 2;
    if (size % 4 != 0 || alignment < 4) return false;
    if (space == AddressSpace.LOCAL) return size <= 8 || alignment >= (size == 12 ? 16 : 8);
    return true;
  }

  private static int commonFlags(List<Member> run) {
    int flags = ~Flags.DEREFERENCEABLE;
    for (Member member : run) flags &= member.access().flags();
    return flags;
  }

  /** The type of the merged access: lanes of 32 bits, floats if all the members are. */
  private static Type wideType(List<Member> run) {
    int size = (int) (run.getLast().end() - run.getFirst().offset());
    if (size <= 4) return Type.integer(8 * size);
    boolean floats = true;
    for (Member member : run) floats &= member.access().accessType().equals(Type.FLOAT);
    return Type.vector(floats ? Type.FLOAT : Type.I32, (size + 3) / 4);
  }

  /** Moves the builder to the first or last member, and gives the address of the run's start. */
  private Value position(List<Member> run, boolean first) {
    Member chosen = run.getFirst();
    for (Member member : run) {
      if (first ? member.position() < chosen.position() : member.position() > chosen.position()) {
        chosen = member;
      }
    }
    builder.positionBefore(chosen.access());
    if (!first || chosen == run.getFirst()) return run.getFirst().access().pointer();
    Pointers.Offset address = Pointers.constantOffset(chosen.access().pointer());
    return builder.ptrAdd(
        address.base(),
        Constant.i64(address.bytes() + run.getFirst().offset() - chosen.offset()),
        Flags.NONE);
  }

  private void mergeLoads(List<Member> run, int alignment) {
    Type type = wideType(run);
    Value wide =
        builder.load(type, position(run, true), MemoryAccess.plain(alignment), commonFlags(run));
    Value[] words = new Value[Math.max(1, type.memberCount())];
    for (int n = 0; n < words.length; n++) {
      words[n] = type.isVector() ? builder.extractElement(wide, n) : wide;
    }
    for (Member member : run) {
      Instruction load = member.access();
      int at = (int) (member.offset() - run.getFirst().offset());
      builder.positionBefore(load);
      load.replaceUsesWith(
          load.type().bits() == 64
              ? builder.reinterpret(
                  builder.vector(List.of(words[at / 4], words[at / 4 + 1])), load.type())
              : builder.slice(words[at / 4], 8 * (at % 4), load.type()));
    }
    for (Member member : run) member.access().erase();
  }

  private void mergeStores(List<Member> run, int alignment) {
    Type type = wideType(run);
    Type word = type.scalar();
    Value pointer = position(run, false);
    List<Value> words = new ArrayList<>();
    List<Value> pieces = new ArrayList<>();
    for (Member member : run) {
      Value value = member.access().operand(1);
      if (value.type().bits() >= 32) {
        for (int bit = 0; bit < value.type().bits(); bit += 32) {
          words.add(builder.slice(value, bit, word));
        }
        continue;
      }
      pieces.add(value);
      if ((member.end() - run.getFirst().offset()) % word.storeSize() == 0) {
        words.add(builder.concatenate(pieces, word));
        pieces.clear();
      }
    }
    builder.store(
        pointer,
        type.isVector() ? builder.vector(words) : words.getFirst(),
        MemoryAccess.plain(alignment),
        commonFlags(run));
    for (Member member : run) member.access().erase();
  }
}
