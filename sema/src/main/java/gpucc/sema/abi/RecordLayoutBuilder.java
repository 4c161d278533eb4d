package gpucc.sema.abi;

import gpucc.frontend.ast.Access;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.Field;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Lays a class out by section 2.4 of the Itanium C++ ABI, with the bit-field rules of the x86-64
 * psABI: the primary base or the table pointer, the other bases, the fields, the virtual bases.
 */
final class RecordLayoutBuilder {
  private static final int POINTER_BYTES = 8;

  private final ClassType type;
  private final RecordLayout layout;
  private final EmptySubobjects empties = new EmptySubobjects();

  /** The virtual bases that share a table pointer with some subobject, and which one that is. */
  private final Map<ClassType, Subobject> claimedBy = new HashMap<>();

  /** The end of the data so far. It is not a whole byte only after a bit-field. */
  private long usedBits;

  RecordLayoutBuilder(ClassType type) {
    this.type = type;
    this.layout = new RecordLayout(type.fields.size());
  }

  RecordLayout build() {
    inherit();
    Subobject whole = Subobject.graphOf(type);
    if (!layout.virtualBases.isEmpty()) {
      for (Subobject base : whole.bases()) claimPrimaryBases(base);
    }
    Subobject primary = choosePrimaryBase(whole);
    if (primary != null) {
      layout.primaryBase = new ClassType.Base(primary.type(), primary.isVirtual(), Access.PUBLIC);
      claimedBy.remove(primary.isVirtual() ? primary.type() : type);
      placeBase(primary);
    } else if (layout.isDynamic) {
      occupy(0, POINTER_BYTES);
      layout.alignment = limited(isWhollyPacked() ? 1 : POINTER_BYTES);
    }
    for (Subobject base : whole.bases()) {
      if (!base.isVirtual() && !base.equals(primary)) {
        placeBase(base);
      }
    }
    for (Field field : type.fields) {
      if (type.isUnion) usedBits = 0;
      if (field.isBitField()) placeBitField(field);
      else placeField(field);
    }
    layout.alignment = Math.max(layout.alignment, type.alignment);
    layout.nonVirtualSize = layout.size;
    layout.nonVirtualAlignment = layout.alignment;
    for (Subobject base : whole.all()) {
      if (base.isVirtual() && !base.equals(primary) && !claimedBy.containsKey(base.type())) {
        placeBase(base);
      }
    }
    return finish();
  }

  private void inherit() {
    layout.isDynamic = type.isPolymorphic || !type.virtualFunctions.isEmpty();
    layout.isEmpty = true;
    for (ClassType.Base base : type.bases) {
      RecordLayout inherited = Layouts.of(base.type());
      layout.isDynamic |= base.isVirtual() || inherited.isDynamic;
      layout.isEmpty &= inherited.isEmpty;
      layout.containsEmptyClass |= inherited.containsEmptyClass;
      layout.hasNonZeroNull |= inherited.hasNonZeroNull;
      for (ClassType virtual : inherited.virtualBases) addVirtualBase(virtual);
      if (base.isVirtual()) addVirtualBase(base.type());
    }
    layout.isEmpty &= !layout.isDynamic;
    layout.isPlainData = type.isPodForLayout && type.bases.isEmpty() && !layout.isDynamic;
  }

  private void addVirtualBase(ClassType base) {
    if (!layout.virtualBases.contains(base)) layout.virtualBases.add(base);
  }

  /** The first subobject whose primary base is virtual gets to share its address. */
  private void claimPrimaryBases(Subobject root) {
    for (Subobject subobject : root.all()) {
      ClassType.Base primary = Layouts.of(subobject.type()).primaryBase;
      if (primary != null && primary.isVirtual()) claimedBy.putIfAbsent(primary.type(), subobject);
    }
  }

  private @Nullable Subobject choosePrimaryBase(Subobject whole) {
    for (Subobject base : whole.bases()) {
      if (!base.isVirtual() && Layouts.of(base.type()).isDynamic) return base;
    }
    if (layout.virtualBases.isEmpty()) return null;
    Subobject firstClaimed = null;
    for (Subobject base : whole.all()) {
      if (!base.isVirtual()) continue;
      RecordLayout candidate = Layouts.of(base.type());
      if (!candidate.isDynamic || candidate.nonVirtualSize != POINTER_BYTES) continue;
      if (!claimedBy.containsKey(base.type())) return base;
      if (firstClaimed == null) firstClaimed = base;
    }
    return firstClaimed;
  }

  private void placeBase(Subobject base) {
    RecordLayout inner = Layouts.of(base.type());
    int alignment = limited(inner.nonVirtualAlignment);
    long offset = 0;
    if (!inner.isEmpty || !fits(base, 0)) {
      offset = Layouts.alignUp(usedBytes(), alignment);
      while (!fits(base, offset)) offset += inner.nonVirtualAlignment;
    }
    if (!base.isVirtual()) layout.baseOffsets.put(base.type(), offset);
    visit(base, offset, true);
    if (inner.isEmpty) layout.size = Math.max(layout.size, offset + inner.size);
    else occupy(offset, inner.nonVirtualSize);
    layout.alignment = Math.max(layout.alignment, inner.isEmpty ? inner.alignment : alignment);
  }

  private boolean fits(Subobject base, long offset) {
    return visit(base, offset, false);
  }

  /** Tries or records a base with all that moves with it; false if an empty class collides. */
  private boolean visit(Subobject base, long offset, boolean record) {
    if (record && base.isVirtual()) layout.virtualBaseOffsets.put(base.type(), offset);
    if (!empties.visitOwnPart(base.type(), offset, record)) return false;
    RecordLayout inner = Layouts.of(base.type());
    for (Subobject next : base.bases()) {
      if (!next.isVirtual() && !visit(next, offset + inner.offsetOfBase(next.type()), record)) {
        return false;
      }
    }
    Subobject primary =
        inner.primaryBase != null && inner.primaryBase.isVirtual() ? base.primaryBase() : null;
    return primary == null
        || !base.equals(claimedBy.get(primary.type()))
        || visit(primary, offset, record);
  }

  private void placeField(Field field) {
    RecordLayout inner =
        field.type.innermostElement().unqualified() instanceof ClassType c ? Layouts.of(c) : null;
    boolean overlaps = field.noUniqueAddress && field.type.isClass();
    boolean isEmpty = overlaps && inner != null && inner.isEmpty;
    int alignment =
        limited(Math.max(field.alignment, isPacked(field) ? 1 : Layouts.alignOf(field.type)));
    long offset = 0;
    if (!type.isUnion && !(isEmpty && empties.visitObject(field.type, 0, false))) {
      offset = Layouts.alignUp(isEmpty ? usedBits / 8 : usedBytes(), alignment);
      while (!empties.visitObject(field.type, offset, false)) {
        offset = Layouts.alignUp(offset + Layouts.alignOf(field.type), alignment);
      }
    }
    empties.visitObject(field.type, offset, true);
    layout.fieldBitOffsets[field.index] = 8 * offset;
    long size = Layouts.sizeOf(field.type);
    if (!isEmpty) {
      occupy(offset, overlaps && inner != null ? inner.unpaddedSize : size);
    }
    layout.size = Math.max(layout.size, isEmpty ? offset + size : 0);
    layout.alignment = Math.max(layout.alignment, alignment);
    layout.isEmpty &= isEmpty;
    layout.isPlainData &= inner == null || inner.isPlainData;
    layout.containsEmptyClass |= inner != null && inner.containsEmptyClass;
    layout.hasNonZeroNull |=
        (!type.isUnion || field.index == 0) && Layouts.hasNonZeroNull(field.type);
  }

  /** g++ does not let a class's attribute pack a member whose type is not plain data. */
  private boolean isPacked(Field field) {
    return field.isPacked
        || (type.isPacked
            && !(field.type.innermostElement().unqualified() instanceof ClassType inner
                && !Layouts.of(inner).isPlainData
                && !inner.isPacked));
  }

  private boolean isWhollyPacked() {
    boolean isPacked = type.isPacked;
    for (Field field : type.fields) isPacked &= isPacked(field);
    return isPacked;
  }

  private void placeBitField(Field field) {
    int unit = (int) Layouts.sizeOf(field.type);
    long bit = usedBits;
    if (field.bitWidth > 8 * unit) {
      unit = Math.min(16, Integer.highestOneBit(field.bitWidth) / 8);
      bit = Layouts.alignUp(bit, 8L * limited(isPacked(field) ? 1 : unit));
    } else {
      if (field.alignment != 0) bit = Layouts.alignUp(bit, 8L * limited(field.alignment));
      boolean mayStraddle = isPacked(field) || type.maxFieldAlignment != 0;
      boolean straddles = bit % (8L * unit) + field.bitWidth > 8L * unit;
      if (field.bitWidth == 0 || (straddles && !mayStraddle)) bit = Layouts.alignUp(bit, 8L * unit);
    }
    layout.fieldBitOffsets[field.index] = bit;
    usedBits = bit + field.bitWidth;
    layout.dataSize = Math.max(layout.dataSize, usedBytes());
    layout.size = Math.max(layout.size, usedBytes());
    layout.isEmpty &= field.bitWidth == 0;
    if (field.isPadding()) return;
    int natural = isPacked(field) && type.maxFieldAlignment == 0 ? 1 : unit;
    layout.alignment = Math.max(layout.alignment, limited(Math.max(natural, field.alignment)));
  }

  private RecordLayout finish() {
    layout.containsEmptyClass |= layout.isEmpty;
    if (layout.size == 0 && layout.isEmpty) layout.size = 1;
    layout.unpaddedSize = layout.size;
    layout.size = Layouts.alignUp(layout.size, layout.alignment);
    if (layout.isPlainData) {
      layout.unpaddedSize = layout.size;
      layout.dataSize = layout.size;
      layout.nonVirtualSize = layout.size;
    }
    return layout;
  }

  private void occupy(long offset, long bytes) {
    usedBits = 8 * (offset + bytes);
    layout.dataSize = Math.max(layout.dataSize, offset + bytes);
    layout.size = Math.max(layout.size, offset + bytes);
  }

  private long usedBytes() {
    return (usedBits + 7) / 8;
  }

  private int limited(int alignment) {
    return type.maxFieldAlignment == 0 ? alignment : Math.min(alignment, type.maxFieldAlignment);
  }
}
