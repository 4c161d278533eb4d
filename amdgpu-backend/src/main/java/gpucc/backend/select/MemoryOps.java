package gpucc.backend.select;

import static gpucc.backend.mir.Arg.Imm.ZERO;
import static gpucc.backend.mir.Arg.imm;

import gpucc.backend.mir.Arg;
import gpucc.backend.mir.Bank;
import gpucc.backend.mir.Convention;
import gpucc.backend.mir.Inst;
import gpucc.backend.mir.MemoryOperand;
import gpucc.backend.mir.MemoryOperand.Kind;
import gpucc.backend.mir.Slice;
import gpucc.ir.AddressSpace;
import gpucc.ir.Flags;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Local;
import gpucc.ir.MemoryAccess;
import gpucc.ir.Op;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.isa.Feature;
import gpucc.isa.Format;
import gpucc.isa.Generation;
import gpucc.isa.Modifiers;
import gpucc.isa.Opcode;
import java.util.Arrays;

/** Loads and stores, cut into the widest pieces that the memory and the alignment allow. */
final class MemoryOps {
  private static final int WIDEST = 16;
  private static final int WIDEST_SCALAR_WORDS = 16;

  private final Selection s;
  private final Emitter emit;
  private final Addresses addresses;
  private final MemoryModel model;
  private final boolean hasFlatScratch;

  MemoryOps(Selection selection, Addresses addresses, MemoryModel model, boolean hasFlatScratch) {
    this.hasFlatScratch = hasFlatScratch;
    this.s = selection;
    this.emit = selection.emit;
    this.addresses = addresses;
    this.model = model;
  }

  /** Whether the users of a narrow integer would rather have it sign-extended. */
  static boolean isSignExtended(Instruction value) {
    for (Instruction user : value.users()) {
      if (user.is(Op.SEXT) || user.is(Op.SITOFP)) return true;
    }
    return false;
  }

  private static int bytesOf(Instruction access) {
    Type type = access.accessType();
    int space = access.pointer().type().addressSpace();
    if (type.isAggregate() || space == AddressSpace.REGION || space > AddressSpace.PRIVATE) {
      throw Selector.unsupported(access);
    }
    return (int) type.storeSize();
  }

  void load(Instruction load) {
    int bytes = bytesOf(load);
    if (isScalarLoad(load) && loadScalar(load, bytes)) return;
    boolean signed = bytes < 4 && isSignExtended(load);
    Arg[] words = new Arg[(bytes + 3) / 4];
    Arrays.fill(words, ZERO);
    model.before(load);
    int pieces = 0;
    for (int at = 0, size; at < bytes; at += size, pieces++) {
      size = pieceSize(load, at, bytes - at);
      Slice piece = loadPiece(load, at, size, signed && size == bytes);
      if (size < 4) words[at / 4] = s.alu.or(words[at / 4], s.alu.shl(piece, imm(at % 4 * 8)));
      else System.arraycopy(Words.of(piece).toArray(), 0, words, at / 4, piece.size());
    }
    model.after(load, isLds(load));
    // From a base in SGPRs, an access needs no 64-bit arithmetic in each lane.
    boolean base = load.type().isPointer() && bytes == 8 && s.isUniform(load);
    s.setFromMember(load, base ? emit.scalar(Words.of(words)) : Words.of(words));
    if (bytes < 4) s.setExtended(load, signed && pieces == 1);
  }

  void store(Instruction store) {
    int bytes = bytesOf(store);
    Words value = s.member(store.operand(1));
    model.before(store);
    for (int at = 0, size; at < bytes; at += size) {
      size = pieceSize(store, at, bytes - at);
      Words data =
          size < 4
              ? Words.of(s.alu.shr(value.get(at / 4), imm(at % 4 * 8), false))
              : value.range(at / 4, size / 4);
      storePiece(store, at, size, data);
    }
    model.after(store, isLds(store));
  }

  private static boolean isLds(Instruction access) {
    return access.pointer().type().addressSpace() == AddressSpace.LOCAL;
  }

  private static int alignmentAt(Instruction access, int offset) {
    return MemoryAccess.alignmentAt(access.access().alignment(), offset);
  }

  private int pieceSize(Instruction access, int at, int left) {
    int space = access.pointer().type().addressSpace();
    int alignment = alignmentAt(access, at);
    boolean gfx8 = s.target.generation() == Generation.GFX8;
    boolean anyAlignment =
        !gfx8 && (space == AddressSpace.GLOBAL || space == AddressSpace.CONSTANT);
    if (anyAlignment) alignment = WIDEST;
    if (left < 4 || alignment < 4) return Math.min(Integer.highestOneBit(left), alignment);
    int size = Math.min(left & -4, WIDEST);
    return switch (space) {
      case AddressSpace.LOCAL ->
          alignment < (size == WIDEST ? 8 : WIDEST) ? Math.min(size, 8) : size;
      // Swizzled scratch keeps only four bytes of a lane together.
      case AddressSpace.PRIVATE -> Convention.usesScratchBuffer(s.target) ? 4 : size;
      case AddressSpace.FLAT -> {
        if (gfx8 && hasFlatScratch) yield 4;
        boolean misaligned = alignment < size && s.target.has(Feature.WIDE_LDS_NEEDS_ALIGNMENT);
        yield misaligned ? alignment : size;
      }
      default -> size;
    };
  }

  /** Whether an LDS piece is too little aligned for one address, and takes two. */
  private static boolean isPair(Instruction access, int at, int size) {
    return isLds(access) && size >= 8 && alignmentAt(access, at) < size && size != 12;
  }

  private Address pairAddress(Instruction access, int at, int size) {
    int element = size / 2;
    Address address = addresses.local(access.pointer(), at, 128 * element - 1);
    if (address.offset() % element == 0) return address;
    Arg whole = s.alu.add(address.operands().getFirst(), imm(address.offset()));
    return new Address(Format.DS, 0, whole);
  }

  private static Modifiers pairOffsets(Address address, int size) {
    int first = address.offset() / (size / 2);
    return Modifiers.NONE.withOffset(first).withOffset1(first + 1);
  }

  private Slice loadPiece(Instruction load, int at, int size, boolean signed) {
    MemoryOperand memory = MemoryOperands.of(load, at, size);
    if (isPair(load, at, size)) {
      Address address = pairAddress(load, at, size);
      Slice result = emit.temp(Bank.VECTOR, size / 4);
      Opcode opcode = size == 8 ? Opcode.DS_READ2_B32 : Opcode.DS_READ2_B64;
      emit.add(
          Inst.of(opcode, result, address.with())
              .with(pairOffsets(address, size))
              .accessing(memory));
      return result;
    }
    Address address = addresses.vector(load.pointer(), at, false);
    return load(address, size, signed, isLds(load) ? 0 : model.cacheFlags(load), memory);
  }

  Slice load(Address address, int size, boolean signed, int flags, MemoryOperand memory) {
    boolean lds = address.format() == Format.DS;
    Opcode opcode =
        switch (size) {
          case 1 ->
              signed
                  ? pick(lds, Opcode.DS_READ_I8, Opcode.FLAT_LOAD_SBYTE)
                  : pick(lds, Opcode.DS_READ_U8, Opcode.FLAT_LOAD_UBYTE);
          case 2 ->
              signed
                  ? pick(lds, Opcode.DS_READ_I16, Opcode.FLAT_LOAD_SSHORT)
                  : pick(lds, Opcode.DS_READ_U16, Opcode.FLAT_LOAD_USHORT);
          case 4 -> pick(lds, Opcode.DS_READ_B32, Opcode.FLAT_LOAD_DWORD);
          case 8 -> pick(lds, Opcode.DS_READ_B64, Opcode.FLAT_LOAD_DWORDX2);
          case 12 -> pick(lds, Opcode.DS_READ_B96, Opcode.FLAT_LOAD_DWORDX3);
          default -> pick(lds, Opcode.DS_READ_B128, Opcode.FLAT_LOAD_DWORDX4);
        };
    Slice result = emit.temp(Bank.VECTOR, (size + 3) / 4);
    Inst inst = Inst.of(opcode.in(address.format()), result, address.with());
    emit.add(inst.with(address.modifiers(flags)).accessing(memory));
    return result;
  }

  private static Opcode pick(boolean lds, Opcode ds, Opcode flat) {
    return lds ? ds : flat;
  }

  private void storePiece(Instruction store, int at, int size, Words data) {
    MemoryOperand memory = MemoryOperands.of(store, at, size);
    if (!isPair(store, at, size)) {
      Address address = addresses.vector(store.pointer(), at, false);
      store(address, size, data, isLds(store) ? 0 : model.cacheFlags(store), memory);
      return;
    }
    Address address = pairAddress(store, at, size);
    int half = size / 8;
    Arg[] sources =
        address.with(
            emit.in(Bank.VECTOR, data.range(0, half)),
            emit.in(Bank.VECTOR, data.range(half, half)));
    Inst inst =
        Inst.of(size == 8 ? Opcode.DS_WRITE2_B32 : Opcode.DS_WRITE2_B64, Inst.NONE, sources);
    emit.add(inst.with(pairOffsets(address, size)).accessing(memory));
  }

  void store(Address address, int size, Words data, int flags, MemoryOperand memory) {
    boolean lds = address.format() == Format.DS;
    Opcode opcode =
        switch (size) {
          case 1 -> pick(lds, Opcode.DS_WRITE_B8, Opcode.FLAT_STORE_BYTE);
          case 2 -> pick(lds, Opcode.DS_WRITE_B16, Opcode.FLAT_STORE_SHORT);
          case 4 -> pick(lds, Opcode.DS_WRITE_B32, Opcode.FLAT_STORE_DWORD);
          case 8 -> pick(lds, Opcode.DS_WRITE_B64, Opcode.FLAT_STORE_DWORDX2);
          case 12 -> pick(lds, Opcode.DS_WRITE_B96, Opcode.FLAT_STORE_DWORDX3);
          default -> pick(lds, Opcode.DS_WRITE_B128, Opcode.FLAT_STORE_DWORDX4);
        };
    Arg[] sources = address.with(emit.in(Bank.VECTOR, data));
    Inst inst = Inst.of(opcode.in(address.format()), Inst.NONE, sources);
    emit.add(inst.with(address.modifiers(flags)).accessing(memory));
  }

  /** The scalar cache is not coherent, so it serves only memory that nothing has written yet. */
  private boolean isScalarLoad(Instruction load) {
    int space = load.pointer().type().addressSpace();
    boolean unwritten = load.has(Flags.INVARIANT) || load.has(Flags.NO_CLOBBER);
    return load.isSimpleAccess()
        && (space == AddressSpace.CONSTANT || (space == AddressSpace.GLOBAL && unwritten))
        && s.get(load.pointer()).isScalar();
  }

  private boolean loadScalar(Instruction load, int bytes) {
    Value pointer = load.pointer();
    int skipped = 0;
    if (load.access().alignment() < 4) {
      Addresses.Split split = Addresses.split(pointer, 0, false);
      int start = addresses.kernargOffset(split.root());
      boolean packet =
          split.root().is(Intrinsic.AMDGCN_DISPATCH_PTR)
              || split.root().is(Intrinsic.AMDGCN_IMPLICITARG_PTR);
      if (start < 0 && !packet) return false;
      skipped = (int) (Math.max(start, 0) + split.offset()) & 3;
      if (skipped != 0 && skipped + bytes > 4) return false;
    }
    Words words = Words.of();
    int total = (bytes + 3) / 4;
    while (words.size() < total) {
      int count = Math.min(Integer.highestOneBit(total - words.size()), WIDEST_SCALAR_WORDS);
      int at = words.size() * 4;
      MemoryOperand memory = MemoryOperands.of(load, at, Math.min(count * 4, bytes - at));
      words = words.concat(loadScalar(addresses.scalar(pointer, at - skipped), count, memory));
    }
    setFromWords(load, words, skipped);
    return true;
  }

  /** Defines a value from words that hold it from some byte of the first on. */
  void setFromWords(Local value, Words words, int skippedBytes) {
    if (skippedBytes == 0) {
      s.setFromMember(value, words);
      return;
    }
    int bits = (int) value.type().storeSize() * 8;
    s.setFromMember(value, Words.of(s.alu.field(words.low(), skippedBytes * 8, bits, false)));
    s.setExtended(value, false);
  }

  Words loadScalar(Address address, int count, MemoryOperand memory) {
    Slice result = emit.temp(Bank.SCALAR, count);
    Inst inst = Inst.of(Convention.scalarLoad(count), result, address.with());
    emit.add(inst.with(address.modifiers(0)).accessing(memory));
    return Words.of(result);
  }

  /** Words of the kernel's argument segment, or of the hidden arguments. */
  Words loadArgument(Words base, int offset, int count) {
    Words words = Words.of();
    while (words.size() < count) {
      int piece = Math.min(Integer.highestOneBit(count - words.size()), WIDEST_SCALAR_WORDS);
      MemoryOperand memory =
          MemoryOperand.internal(Kind.INVARIANT_LOAD, AddressSpace.CONSTANT, piece * 4);
      words =
          words.concat(
              loadScalar(addresses.scalar(base, offset + words.size() * 4L), piece, memory));
    }
    return words;
  }
}
