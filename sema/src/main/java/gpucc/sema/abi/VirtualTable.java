package gpucc.sema.abi;

import gpucc.sema.model.ClassType;
import gpucc.sema.model.Function;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The table that one subobject points to while some class is the object's dynamic type.
 *
 * <p>Device tables never reach the host, so their format is gpucc's own. Entry 0 is the distance to
 * the start of the dynamic type. Then each class of the chain of primary bases, the innermost
 * first, has an entry for each of its virtual bases and for each virtual function that it declares.
 *
 * <p>If the dynamic type has a {@link ClassType#deallocator}, the table ends in the distance and
 * that function, and entry 0, which otherwise is never positive in a finished object, is the index
 * of the two.
 */
public record VirtualTable(long offset, List<Entry> entries) {
  /** An 8-byte entry. */
  public sealed interface Entry {}

  /** A number of bytes from the table pointer's own address. */
  public record Distance(long bytes) implements Entry {}

  /** What runs for a call of {@code declared}, once {@code adjustment} is added to the object. */
  public record Method(Function declared, Function overrider, long adjustment) implements Entry {}

  /** The tables to install, with offsets from {@code dynamicType}, for its constructor. */
  public static List<VirtualTable> allOf(Subobject dynamicType) {
    List<Subobject> all = dynamicType.all();
    List<VirtualTable> tables = new ArrayList<>();
    for (Subobject owner : all) {
      if (!Layouts.of(owner.type()).isDynamic() || sharesPointer(owner, all)) continue;
      List<Entry> entries = new ArrayList<>();
      entries.add(new Distance(dynamicType.offset() - owner.offset()));
      addEntries(owner, owner.offset(), all, entries);
      Function deallocator = dynamicType.type().deallocator();
      if (deallocator != null) {
        entries.add(entries.set(0, new Distance(entries.size())));
        entries.add(new Method(deallocator, deallocator, 0));
      }
      tables.add(new VirtualTable(owner.offset() - dynamicType.offset(), entries));
    }
    return tables;
  }

  public static int indexOf(Function function) {
    ClassType owner = function.owner();
    return lengthOf(owner)
        - owner.virtualFunctions.size()
        + owner.virtualFunctions.indexOf(function);
  }

  public static int indexOfVirtualBase(ClassType derived, ClassType base) {
    return inheritedLength(derived) + Layouts.of(derived).virtualBases.indexOf(base);
  }

  private static int lengthOf(ClassType type) {
    return inheritedLength(type)
        + Layouts.of(type).virtualBases.size()
        + type.virtualFunctions.size();
  }

  private static int inheritedLength(ClassType type) {
    ClassType.Base primary = Layouts.of(type).primaryBase;
    return primary == null ? 1 : lengthOf(primary.type());
  }

  private static boolean sharesPointer(Subobject base, List<Subobject> all) {
    for (Subobject derived : all) {
      if (derived.offset() == base.offset() && base.equals(derived.primaryBase())) return true;
    }
    return false;
  }

  private static void addEntries(
      Subobject part, long origin, List<Subobject> all, List<Entry> entries) {
    Subobject primary = part.primaryBase();
    if (primary != null) addEntries(primary, origin, all, entries);
    for (ClassType base : Layouts.of(part.type()).virtualBases) {
      entries.add(new Distance(part.base(base, true).offset() - origin));
    }
    for (Function declared : part.type().virtualFunctions) {
      Subobject holder = part;
      Function overrider = declared;
      for (Subobject candidate : all) {
        Function found = overriderIn(candidate.type(), declared);
        if (found != null && candidate.all().contains(holder)) {
          holder = candidate;
          overrider = found;
        }
      }
      entries.add(new Method(declared, overrider, holder.offset() - origin));
    }
  }

  private static @Nullable Function overriderIn(ClassType type, Function declared) {
    for (Function function : type.virtualFunctions) {
      if (function.overridden.contains(declared)) return function;
    }
    return null;
  }
}
