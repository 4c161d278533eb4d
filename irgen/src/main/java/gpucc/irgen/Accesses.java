package gpucc.irgen;

import static gpucc.ir.Type.I8;

import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.MemoryAccess;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Value;
import gpucc.sema.abi.Layouts;
import gpucc.sema.abi.RecordLayout;
import gpucc.sema.model.Field;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.Type;
import gpucc.sema.model.VectorType;
import java.util.ArrayList;
import java.util.List;

/** Loads, stores, copies and clears places. */
final class Accesses {
  private final Builder builder;

  private record Chunk(long offset, int bytes) {}

  Accesses(Builder builder) {
    this.builder = builder;
  }

  Value load(Place place) {
    if (place.bitField() != null) return loadBitField(place, place.bitField());
    if (!place.lanes().isEmpty()) {
      List<Value> lanes = new ArrayList<>();
      for (int lane : place.lanes()) lanes.add(load(lane(place, lane)));
      return builder.vector(lanes);
    }
    return fromMemory(loadRaw(place), place.type());
  }

  void store(Place place, Value value) {
    if (place.bitField() != null) {
      storeBitField(place, place.bitField(), value);
    } else if (place.lanes().isEmpty()) {
      storeRaw(place, toMemory(value));
    } else {
      for (int i = 0; i < place.lanes().size(); i++) {
        store(lane(place, place.lanes().get(i)), builder.extractElement(value, i));
      }
    }
  }

  Value loadRaw(Place place) {
    return builder.load(
        IrTypes.memory(place.type()),
        place.pointer(),
        MemoryAccess.plain(place.alignment()),
        place.accessFlags());
  }

  void storeRaw(Place place, Value value) {
    builder.store(
        place.pointer(), value, MemoryAccess.plain(place.alignment()), place.accessFlags());
  }

  Value toMemory(Value value) {
    return value.type().isInt(1) ? builder.zext(value, I8) : value;
  }

  Value fromMemory(Value value, Type type) {
    return IrTypes.value(type).isInt(1) ? builder.compare(Predicate.NE, value, 0) : value;
  }

  /** An element of the vector that a place is, or selects from. */
  Place lane(Place vector, int index) {
    Primitive element = ((VectorType) vector.type().unqualified()).element();
    return vector.part(
        builder, (long) index * element.bytes(), element.qualified(vector.type().qualifiers()));
  }

  /** Copies a class or an array, leaving alone the tail padding that may hold another object. */
  void copy(Place to, Place from) {
    long bytes = Layouts.dataSizeOf(to.type());
    int alignment = Math.min(to.alignment(), from.alignment());
    if (!to.type().isVolatile() && !from.type().isVolatile()) {
      if (bytes > 0) builder.memcpy(to.pointer(), from.pointer(), Constant.i64(bytes), alignment);
      return;
    }
    for (long at = 0; at < bytes; ) {
      int step = chunk(alignment, at, bytes);
      storeChunk(to, at, loadChunk(from, at, step));
      at += step;
    }
  }

  /** Zero-initialises the first {@code bytes} bytes of an object. */
  void clear(Place place, long bytes) {
    if (bytes > 0) {
      builder.memset(place.pointer(), Constant.zero(I8), Constant.i64(bytes), place.alignment());
    }
  }

  /** The widest aligned access, of up to 8 bytes, at {@code at} that ends by {@code end}. */
  private static int chunk(int alignment, long at, long end) {
    return (int)
        Math.min(
            Long.highestOneBit(end - at), MemoryAccess.alignmentAt(Math.min(alignment, 8), at));
  }

  private Value loadChunk(Place object, long at, int bytes) {
    Place part = object.part(builder, at, object.type());
    return builder.load(
        gpucc.ir.Type.integer(8 * bytes),
        part.pointer(),
        MemoryAccess.plain(part.alignment()),
        part.accessFlags());
  }

  private void storeChunk(Place object, long at, Value value) {
    storeRaw(object.part(builder, at, object.type()), value);
  }

  /**
   * The accesses that cover a bit-field's value. They are whole words where adjacent bit-fields
   * allow it; any other neighbour may belong to another thread.
   */
  private static List<Chunk> chunksOf(Place object, Field field, long start, long stop) {
    RecordLayout layout = Layouts.of(field.owner);
    List<Field> fields = field.owner.fields;
    int first = field.index;
    int last = field.index;
    while (!field.owner.isUnion
        && layout.bitOffsetOf(fields.get(first)) > start / 32 * 32
        && first > 0
        && fields.get(first - 1).bitWidth > 0) {
      first--;
    }
    while (!field.owner.isUnion
        && layout.bitOffsetOf(fields.get(last)) < Layouts.alignUp(stop, 32)
        && last + 1 < fields.size()
        && fields.get(last + 1).bitWidth > 0) {
      last++;
    }
    long runEnd = Math.ceilDiv(layout.bitOffsetOf(fields.get(last)) + fields.get(last).bitWidth, 8);
    long end = Math.min(runEnd, Layouts.alignUp(stop, 32) / 8);
    List<Chunk> chunks = new ArrayList<>();
    for (long at = Math.max(layout.offsetOf(fields.get(first)), start / 32 * 4); 8 * at < stop; ) {
      int bytes = chunk(object.alignment(), at, end);
      if (8 * (at + bytes) > start) chunks.add(new Chunk(at, bytes));
      at += bytes;
    }
    return chunks;
  }

  private Value loadBitField(Place place, Field field) {
    gpucc.ir.Type type = IrTypes.memory(field.type);
    long start = Layouts.of(field.owner).bitOffsetOf(field);
    int width = Math.min(field.bitWidth, type.bits());
    Value bits = Constant.zero(type);
    for (Chunk chunk : chunksOf(place, field, start, start + width)) {
      long at = chunk.offset();
      Value piece = builder.lshr(loadChunk(place, at, chunk.bytes()), Math.max(0, start - 8 * at));
      bits =
          builder.or(
              bits, builder.shl(builder.resize(piece, type, false), Math.max(0, 8 * at - start)));
    }
    Value top = builder.shl(bits, type.bits() - width);
    return fromMemory(
        builder.binary(field.type.isSigned() ? Op.ASHR : Op.LSHR, top, type.bits() - width),
        field.type);
  }

  private void storeBitField(Place place, Field field, Value value) {
    Value bits = toMemory(value);
    long start = Layouts.of(field.owner).bitOffsetOf(field);
    long stop = start + Math.min(field.bitWidth, bits.type().bits());
    for (Chunk chunk : chunksOf(place, field, start, stop)) {
      long at = chunk.offset();
      gpucc.ir.Type type = gpucc.ir.Type.integer(8 * chunk.bytes());
      long low = Math.max(0, start - 8 * at);
      long high = Math.min(type.bits(), stop - 8 * at);
      Value piece =
          builder.shl(
              builder.resize(builder.lshr(bits, Math.max(0, 8 * at - start)), type, false), low);
      if (high - low < type.bits()) {
        long mask = ((1L << (high - low)) - 1) << low;
        piece =
            builder.or(
                builder.binary(Op.AND, piece, mask),
                builder.binary(Op.AND, loadChunk(place, at, chunk.bytes()), ~mask));
      }
      storeChunk(place, at, piece);
    }
  }
}
