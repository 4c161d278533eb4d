package gpucc.irgen;

import static gpucc.ir.Type.I64;
import static gpucc.ir.Type.I8;
import static gpucc.ir.Type.PTR;

import gpucc.ir.Constant;
import gpucc.ir.Global;
import gpucc.sema.abi.Layouts;
import gpucc.sema.abi.VirtualTable;
import gpucc.sema.constant.Allocation;
import gpucc.sema.constant.Constant.Address;
import gpucc.sema.constant.Constant.Member;
import gpucc.sema.model.Field;
import gpucc.sema.model.Function;
import gpucc.sema.model.Type;
import gpucc.sema.model.Variable;
import gpucc.sema.tree.Typed;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Turns the memory that constant evaluation leaves into IR constants. */
final class Initializers {
  /** Longer arrays are kept as bytes, which take far less room than an object per element. */
  private static final int MAX_TYPED_BYTES = 4096;

  private final ModuleContext context;

  Initializers(ModuleContext context) {
    this.context = context;
  }

  Constant of(Allocation contents) {
    return at(contents, 0, contents.type());
  }

  /** The constant, in its type for memory, that starts at an offset. */
  Constant at(Allocation contents, long offset, Type type) {
    gpucc.ir.Type storage = IrTypes.storage(type);
    long size = Layouts.sizeOf(type);
    if (contents.isZero(offset, size)) return Constant.zero(storage);
    if (contents.pointerAt(offset) instanceof Address address && storage.isPointer()) {
      return address(address, storage);
    }
    boolean isPlain = size <= MAX_TYPED_BYTES && contents.pointersIn(offset, size).isEmpty();
    return isPlain && !type.innermostElement().isClass()
        ? typed(contents, offset, storage)
        : pieces(contents, offset, size);
  }

  private static Constant typed(Allocation contents, long offset, gpucc.ir.Type type) {
    if (type.isVector() || type.isAggregate()) {
      List<Constant> members = new ArrayList<>();
      for (int i = 0; i < type.memberCount(); i++) {
        members.add(typed(contents, offset + type.memberOffset(i), type.member(i)));
      }
      return Constant.aggregate(type, members);
    }
    long bits = contents.bits(offset, (int) Math.min(8, type.size()));
    if (type.isFloat()) return Constant.fpBits(type, bits);
    if (type.isPointer()) {
      return bits == 0 ? Constant.zero(type) : Constant.address(type, null, bits);
    }
    if (type.bits() <= 64) return Constant.of(type, bits);
    BigInteger high = BigInteger.valueOf(contents.bits(offset + 8, 8)).shiftLeft(64);
    return Constant.of(type, high.add(new BigInteger(Long.toUnsignedString(bits))));
  }

  /** A packed struct of byte runs and pointers. */
  private Constant pieces(Allocation contents, long offset, long size) {
    List<Constant> pieces = new ArrayList<>();
    long at = offset;
    for (var pointer : contents.pointersIn(offset, size).entrySet()) {
      addBytes(contents, at, pointer.getKey(), pieces);
      at = pointer.getKey();
      List<Constant> words =
          pointer.getValue() instanceof Member member
              ? member(member)
              : List.of(address((Address) pointer.getValue(), PTR));
      pieces.addAll(words);
      at += 8L * words.size();
    }
    addBytes(contents, at, offset + size, pieces);
    if (pieces.size() == 1) return pieces.getFirst();
    List<gpucc.ir.Type> types = new ArrayList<>();
    for (Constant piece : pieces) types.add(piece.type());
    return Constant.aggregate(new gpucc.ir.Type.Struct(null, types, true), pieces);
  }

  private static void addBytes(Allocation contents, long start, long end, List<Constant> pieces) {
    long stored = end - start <= MAX_TYPED_BYTES ? end : Math.clamp(contents.extent(), start, end);
    byte[] bytes = new byte[(int) (stored - start)];
    for (int i = 0; i < bytes.length; i++) bytes[i] = (byte) contents.bits(start + i, 1);
    if (bytes.length > 0) pieces.add(Constant.bytes(bytes));
    if (stored < end) pieces.add(Constant.zero(gpucc.ir.Type.array(I8, end - stored)));
  }

  /** The one or two words of a pointer to a member. */
  List<Constant> member(Member pointer) {
    if (pointer.member() instanceof Field field) {
      return List.of(Constant.i64(pointer.adjustment() + Layouts.of(field.owner).offsetOf(field)));
    }
    Function function = (Function) Objects.requireNonNull(pointer.member());
    Global target =
        function.isVirtual
            ? context.virtualTables.dispatcher(function)
            : context.functions.get(function, function.span);
    return List.of(Constant.address(I64, target, 0), Constant.i64(pointer.adjustment()));
  }

  private Constant address(Address address, gpucc.ir.Type type) {
    Allocation target = Objects.requireNonNull(address.target());
    Global base =
        switch (target.origin()) {
          case Variable variable -> context.variables.get(variable);
          case Function function -> context.functions.addressOf(function, function.span);
          case Typed.StringConstant literal -> context.variables.string(literal);
          case VirtualTable table -> context.virtualTables.get(table);
          default -> context.variables.anonymous(target);
        };
    if (target.origin() instanceof Variable variable
        && variable.memory == Variable.Memory.HOST
        && !StaticVariables.isImmutable(variable)) {
      context.diagnostics.report(
          variable.span,
          IrgenMessage.UNSUPPORTED,
          "the address of host variable '" + variable + "'");
    }
    return address.offset() == 0 && base.type().equals(type)
        ? base
        : Constant.address(type, base, address.offset());
  }
}
