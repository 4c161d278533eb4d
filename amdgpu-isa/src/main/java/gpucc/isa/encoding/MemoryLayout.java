package gpucc.isa.encoding;

import static gpucc.isa.encoding.Field.NONE;
import static gpucc.isa.encoding.Field.bit;

import gpucc.isa.Family;
import gpucc.isa.Feature;
import gpucc.isa.Format;
import gpucc.isa.Generation;
import gpucc.isa.Modifiers;
import gpucc.isa.Target;
import java.util.ArrayList;
import java.util.List;

/** Where the fields of one memory format are on one target. */
final class MemoryLayout {
  /** Where some bits of {@link Modifiers#flags} go; {@code unit} is the lowest of them. */
  record Flag(int unit, Field field) {}

  final List<Flag> flags = new ArrayList<>();

  /** The bits of the first word that mark the format, and their mask. */
  int prefix;

  int prefixMask = 0xfc000000;
  int words = 2;
  Field opcode = NONE;
  Field offset = NONE;
  Field result = NONE;
  Field data = NONE;
  Field data1 = NONE;
  Field vectorAddress = NONE;

  /** The scalar base or resource; {@link #baseShift} low bits of its number are left out. */
  Field base = NONE;

  int baseShift;
  Field scalarOffset = NONE;

  /** Set when the data and result are AGPRs. */
  Field accumulator = NONE;

  /** Scratch: set when there is a vector address. */
  Field hasVectorAddress = NONE;

  /** SMEM before gfx10: whether the offset is an immediate, and whether an SGPR is added to it. */
  Field hasImmediate = NONE;

  Field hasScalarOffset = NONE;

  /** Bits that ask for GDS or a load into LDS, which are not supported. */
  Field unsupported = NONE;

  MemoryLayout(Format format, Target target) {
    switch (format) {
      case SMEM -> scalar(target);
      case DS -> dataShare(target);
      case MUBUF -> buffer(target);
      default -> flat(format, target);
    }
  }

  /** The layouts by the ordinal of their format; the entries of other formats are null. */
  static MemoryLayout[] all(Target target) {
    MemoryLayout[] layouts = new MemoryLayout[Format.values().length];
    for (Format format : Format.values()) {
      if (format.isMemory()) layouts[format.ordinal()] = new MemoryLayout(format, target);
    }
    return layouts;
  }

  /** The flag that makes an atomic return the old value. */
  static int returnFlag(Target target) {
    return target.atLeast(Generation.GFX12) ? 1 << Modifiers.HINT_SHIFT : Modifiers.GLC;
  }

  private void flag(int unit, Field field) {
    flags.add(new Flag(unit, field));
  }

  private void scalar(Target target) {
    Generation generation = target.generation();
    prefix = target.atLeast(Generation.GFX10) ? 0xf4000000 : 0xc0000000;
    opcode = generation == Generation.GFX12 ? new Field(13, 6) : new Field(18, 8);
    offset = new Field(32, generation == Generation.GFX12 ? 24 : 21);
    base = new Field(0, 6);
    baseShift = 1;
    result = new Field(6, 7);
    scalarOffset = new Field(57, 7);
    switch (generation) {
      case GFX8, GFX9 -> {
        hasImmediate = bit(17);
        if (generation == Generation.GFX9) hasScalarOffset = bit(14);
        flag(Modifiers.GLC, bit(16));
      }
      case GFX10 -> {
        flag(Modifiers.GLC, bit(16));
        flag(Modifiers.DLC, bit(14));
      }
      case GFX11 -> {
        flag(Modifiers.GLC, bit(14));
        flag(Modifiers.DLC, bit(13));
      }
      case GFX12 -> {
        flag(Modifiers.SCOPE_SE, new Field(21, 2));
        flag(1 << Modifiers.HINT_SHIFT, new Field(23, 2));
        if (target.family() == Family.GFX1250) flag(Modifiers.SCALE_OFFSET, bit(56));
      }
    }
  }

  private void dataShare(Target target) {
    boolean rdna = target.atLeast(Generation.GFX10);
    prefix = 0xd8000000;
    opcode = new Field(rdna ? 18 : 17, 8);
    unsupported = bit(rdna ? 17 : 16);
    offset = new Field(0, 16);
    vectorAddress = new Field(32, 8);
    data = new Field(40, 8);
    data1 = new Field(48, 8);
    result = new Field(56, 8);
    if (target.has(Feature.UNIFIED_AGPRS)) accumulator = bit(25);
  }

  private void flat(Format format, Target target) {
    int segment = format == Format.FLAT ? 0 : format == Format.SCRATCH ? 1 : 2;
    if (target.atLeast(Generation.GFX12)) {
      flatGfx12(segment, target);
      return;
    }
    int segmentShift = target.atLeast(Generation.GFX11) ? 16 : 14;
    prefix = 0xdc000000 | segment << segmentShift;
    prefixMask |= 3 << segmentShift;
    opcode = new Field(18, 7);
    vectorAddress = new Field(32, 8);
    data = new Field(40, 8);
    base = new Field(48, 7);
    result = new Field(56, 8);
    offset = new Field(0, target.generation() == Generation.GFX10 ? 12 : 13);
    if (target.atLeast(Generation.GFX11)) {
      flag(Modifiers.DLC, bit(13));
      flag(Modifiers.GLC, bit(14));
      flag(Modifiers.SLC, bit(15));
      if (format == Format.SCRATCH) hasVectorAddress = bit(55);
      return;
    }
    flag(Modifiers.GLC, bit(16));
    flag(Modifiers.SLC, bit(17));
    if (target.atLeast(Generation.GFX10)) flag(Modifiers.DLC, bit(12));
    if (target.has(Feature.UNIFIED_AGPRS)) accumulator = bit(55);
    if (target.has(Feature.SCOPE_CACHE_BITS)) {
      flag(Modifiers.SC1, bit(25));
      if (format == Format.SCRATCH) hasVectorAddress = bit(13);
    } else {
      unsupported = bit(13);
    }
  }

  private void flatGfx12(int segment, Target target) {
    prefix = 0xec000000 | segment << 24;
    prefixMask = 0xff000000;
    words = 3;
    base = new Field(0, 7);
    opcode = new Field(14, 8);
    result = new Field(32, 8);
    if (segment == 1) hasVectorAddress = bit(49);
    data = new Field(55, 8);
    vectorAddress = new Field(64, 8);
    offset = new Field(72, 24);
    flag(Modifiers.SCOPE_SE, new Field(50, 2));
    flag(1 << Modifiers.HINT_SHIFT, new Field(52, 3));
    if (target.family() == Family.GFX1250) flag(Modifiers.SCALE_OFFSET, bit(48));
  }

  private void buffer(Target target) {
    prefix = 0xe0000000;
    opcode = new Field(18, 7);
    offset = new Field(0, 12);
    vectorAddress = new Field(32, 8);
    data = new Field(40, 8);
    result = data;
    base = new Field(48, 5);
    baseShift = 2;
    scalarOffset = new Field(56, 8);
    flag(Modifiers.GLC, bit(14));
    if (target.atLeast(Generation.GFX11)) {
      flag(Modifiers.SLC, bit(12));
      flag(Modifiers.DLC, bit(13));
      flag(Modifiers.OFFEN, bit(54));
      flag(Modifiers.IDXEN, bit(55));
      return;
    }
    unsupported = bit(16);
    flag(Modifiers.OFFEN, bit(12));
    flag(Modifiers.IDXEN, bit(13));
    flag(Modifiers.SLC, bit(target.atLeast(Generation.GFX10) ? 54 : 17));
    if (target.atLeast(Generation.GFX10)) flag(Modifiers.DLC, bit(15));
    if (target.has(Feature.SCOPE_CACHE_BITS)) flag(Modifiers.SC1, bit(15));
    if (target.has(Feature.UNIFIED_AGPRS)) accumulator = bit(55);
  }
}
