package gpucc.ir.memory;

import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.MemoryAccess;
import gpucc.ir.Op;
import gpucc.ir.Type;
import gpucc.ir.Use;
import gpucc.ir.Value;
import gpucc.ir.edit.Variables;
import gpucc.ir.lower.BulkMemory;
import gpucc.ir.memory.AllocaUses.Access;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps local variables in registers. An alloca that is accessed only at constant offsets is cut at
 * the edge of every access; each piece becomes a variable, and an access that spans several pieces
 * joins or splits their bits.
 */
public final class ScalarReplacement {
  private static final int LARGEST_ALLOCA = 8192;
  private static final int MOST_ROUNDS = 12;

  private final Variables variables;
  private final Builder builder = new Builder();

  private ScalarReplacement(Function function) {
    variables = new Variables(function);
  }

  /** Promoting a variable that holds an address can free another one, so this goes in rounds. */
  public static void run(Function function) {
    for (int round = 0; round < MOST_ROUNDS; round++) {
      List<Instruction> allocas = AllocaUses.allocas(function);
      if (allocas.isEmpty()) return;
      ScalarReplacement pass = new ScalarReplacement(function);
      boolean changed = false;
      // Typed accesses say best where to cut, and copies carry those cuts to other allocas.
      for (boolean typedOnly : new boolean[] {true, false}) {
        List<Instruction> remaining = new ArrayList<>();
        for (Instruction alloca : allocas) {
          if (pass.replace(alloca, typedOnly)) changed = true;
          else remaining.add(alloca);
        }
        allocas = remaining;
      }
      pass.variables.promote();
      if (!changed && !ChosenPointers.split(function)) return;
    }
  }

  private boolean replace(Instruction alloca, boolean typedOnly) {
    if (isPlainVariable(alloca)) {
      variables.adopt(alloca);
      return true;
    }
    AllocaUses uses = AllocaUses.of(alloca);
    if (uses == null) return false;
    if (uses.hasVariableOffset() || alloca.allocation().size() > LARGEST_ALLOCA) {
      return ConstantCopies.forward(alloca, uses);
    }
    if (typedOnly && !uses.hasTypedAccess()) return false;
    if (uses.hasBulkAccess()) {
      Layout layout = new Layout(alloca, uses.accesses());
      layout.addDeclaredScalars(alloca.allocation().type(), 0);
      for (Access access : uses.accesses()) {
        if (!access.instruction().isErased() && BulkMemory.isBulk(access.instruction())) {
          expand(access, layout);
        }
      }
      uses = AllocaUses.of(alloca);
      if (uses == null) return true;
    }
    Layout layout = new Layout(alloca, uses.accesses());
    Instruction[] slots = new Instruction[layout.size()];
    for (Access access : uses.accesses()) {
      rewrite(access, layout, slots, alloca.name());
      access.instruction().erase();
    }
    for (Instruction pointer : uses.pointers().reversed()) pointer.erase();
    return true;
  }

  private static boolean isPlainVariable(Instruction alloca) {
    for (Use use = alloca.firstUse(); use != null; use = use.next()) {
      Instruction user = use.user();
      if (!user.isSimpleAccess()
          || use.index() != 0
          || !user.accessType().equals(alloca.allocation().type())) {
        return false;
      }
    }
    return true;
  }

  /** A memcpy, memmove or memset as one load and one store for each piece. */
  private void expand(Access access, Layout layout) {
    Instruction call = access.instruction();
    builder.positionBefore(call);
    int alignment = Flags.bulkAlignment(call.flags());
    List<Value> values = new ArrayList<>();
    for (int at = 0;
        layout.contains(access) && at < access.size();
        at += (int) values.getLast().type().storeSize()) {
      Type type = layout.copiedPiece((int) access.offset() + at);
      values.add(
          call.is(Intrinsic.MEMSET)
              ? BulkMemory.repeated(builder, call.operand(1), type)
              : builder.load(
                  type,
                  builder.offset(call.operand(1), at),
                  MemoryAccess.alignmentAt(alignment, at)));
    }
    long at = 0;
    for (Value value : values) {
      builder.store(
          builder.offset(call.operand(0), at), value, MemoryAccess.alignmentAt(alignment, at));
      at += value.type().storeSize();
    }
    call.erase();
  }

  private void rewrite(Access access, Layout layout, Instruction[] slots, String name) {
    Instruction i = access.instruction();
    if (!layout.contains(access)) {
      // Only code that never runs may reach outside the variable.
      if (i.is(Op.LOAD)) i.replaceUsesWith(Constant.undef(i.type()));
      return;
    }
    builder.positionBefore(i);
    Type type = i.accessType();
    Type bits = Type.integer(8 * (int) access.size());
    List<Value> pieces = new ArrayList<>();
    int start = (int) access.offset();
    for (int at = start; at < start + access.size(); at = layout.end(at)) {
      Type piece = layout.piece(at);
      if (slots[at] == null) {
        slots[at] = variables.create(piece);
        slots[at].setName(name);
      }
      if (i.is(Op.LOAD)) {
        pieces.add(Variables.read(builder, slots[at]));
      } else {
        Value value = type.bits() < bits.bits() ? builder.zext(i.operand(1), bits) : i.operand(1);
        Variables.write(builder, slots[at], builder.slice(value, 8 * (at - start), piece));
      }
    }
    if (i.is(Op.LOAD)) {
      i.replaceUsesWith(
          builder.slice(
              pieces.size() == 1 ? pieces.getFirst() : builder.concatenate(pieces, bits), 0, type));
    }
  }

  /** Where an alloca is cut, and the type of each piece that some access covers exactly. */
  private static final class Layout {
    private final boolean[] cuts;
    private final boolean[] accessed;
    private final @Nullable Type[] types;

    Layout(Instruction alloca, List<Access> accesses) {
      int size = (int) alloca.allocation().size();
      cuts = new boolean[size + 1];
      accessed = new boolean[size];
      types = new Type[size];
      cuts[size] = true;
      for (Access access : accesses) {
        if (!contains(access)) continue;
        int start = (int) access.offset();
        cuts[start] = true;
        cuts[start + (int) access.size()] = true;
        if (access.instruction().op().isMemoryAccess()) {
          note(start, access.instruction().accessType());
        }
      }
    }

    private void note(int start, Type type) {
      Arrays.fill(accessed, start, start + (int) type.storeSize(), true);
      Type old = types[start];
      boolean better =
          old == null || type.bits() < old.bits() || (type.bits() == old.bits() && old.isInt());
      if (type.bits() % 8 == 0 && better) types[start] = type;
    }

    /** Cuts the bytes that only copies touch as their declaration does. */
    void addDeclaredScalars(Type type, int offset) {
      if (type.isAggregate() || type.isVector()) {
        if (type instanceof Type.Array array && array.element().isInt(8)) return;
        for (int n = 0; n < type.memberCount(); n++) {
          addDeclaredScalars(type.member(n), offset + (int) type.memberOffset(n));
        }
        return;
      }
      int end = offset + (int) type.storeSize();
      if (end > size() || type instanceof Type.Opaque) return;
      for (int at = offset; at < end; at++) {
        if (accessed[at]) return;
      }
      cuts[offset] = true;
      cuts[end] = true;
      note(offset, type);
    }

    int size() {
      return types.length;
    }

    boolean contains(Access access) {
      return access.offset() >= 0 && access.offset() + access.size() <= size();
    }

    int end(int start) {
      int end = start + 1;
      while (!cuts[end]) end++;
      return end;
    }

    Type piece(int start) {
      Type type = types[start];
      int bytes = end(start) - start;
      return type != null && type.storeSize() == bytes ? type : Type.integer(8 * bytes);
    }

    /** Bytes without a type are copied a word at a time at most. */
    Type copiedPiece(int start) {
      int bytes = 1;
      while (bytes < 16 && !cuts[start + bytes]) bytes++;
      Type type = types[start];
      if (type != null && type.storeSize() == bytes) return type;
      return Type.integer(
          8 * Math.min(Integer.highestOneBit(bytes), MemoryAccess.alignmentAt(4, start)));
    }
  }
}
