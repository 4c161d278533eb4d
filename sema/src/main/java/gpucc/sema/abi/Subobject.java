package gpucc.sema.abi;

import gpucc.sema.model.ClassType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A node of a class's inheritance graph, in which each virtual base appears once. */
public final class Subobject {
  private final ClassType type;
  private final boolean isVirtual;
  private final List<Subobject> bases = new ArrayList<>(0);
  private long offset;

  private Subobject(ClassType type, boolean isVirtual, Map<ClassType, Subobject> virtualBases) {
    this.type = type;
    this.isVirtual = isVirtual;
    for (ClassType.Base base : type.bases) {
      Subobject node = base.isVirtual() ? virtualBases.get(base.type()) : null;
      if (node == null) node = new Subobject(base.type(), base.isVirtual(), virtualBases);
      if (base.isVirtual()) virtualBases.put(base.type(), node);
      bases.add(node);
    }
  }

  /** The graph of a class that has no layout yet. */
  static Subobject graphOf(ClassType type) {
    return new Subobject(type, false, new HashMap<>());
  }

  /** The graph of a complete object, with offsets. */
  public static Subobject completeObject(ClassType type) {
    Subobject whole = graphOf(type);
    RecordLayout layout = Layouts.of(type);
    for (Subobject node : whole.all()) {
      for (Subobject base : node.bases) {
        base.offset =
            base.isVirtual
                ? layout.offsetOfVirtualBase(base.type)
                : node.offset + Layouts.of(node.type).offsetOfBase(base.type);
      }
    }
    return whole;
  }

  public ClassType type() {
    return type;
  }

  public boolean isVirtual() {
    return isVirtual;
  }

  /** The distance from the start of the complete object. */
  public long offset() {
    return offset;
  }

  /** The direct bases, in order of declaration. */
  public List<Subobject> bases() {
    return bases;
  }

  /** This and all of its bases, once each, depth first. */
  public List<Subobject> all() {
    if (bases.isEmpty()) return List.of(this);
    Set<Subobject> found = new LinkedHashSet<>();
    collect(found);
    return new ArrayList<>(found);
  }

  private void collect(Set<Subobject> found) {
    if (!found.add(this)) return;
    for (Subobject base : bases) base.collect(found);
  }

  /** The virtual base of that class, or else the first base of it, direct ones first. */
  public Subobject base(ClassType baseType, boolean virtual) {
    for (Subobject base : bases) {
      if (base.type == baseType && base.isVirtual == virtual) {
        return base;
      }
    }
    for (Subobject base : all()) {
      if (base.type == baseType && base.isVirtual == virtual) {
        return base;
      }
    }
    throw new IllegalArgumentException(baseType + " is no base of " + type);
  }

  /** The base whose virtual table this one's extends. */
  @Nullable Subobject primaryBase() {
    ClassType.Base primary = Layouts.of(type).primaryBase;
    return primary == null ? null : base(primary.type(), primary.isVirtual());
  }
}
