package gpucc.ir;

import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A symbol. As a value, it is its own address. */
public abstract sealed class Global extends Constant permits GlobalVariable, Function {
  String name;
  private Linkage linkage = Linkage.EXTERNAL;
  private Visibility visibility = Visibility.DEFAULT;
  private @Nullable String section;
  private @Nullable String comdat;
  private boolean unnamedAddress;
  private int alignment;
  private Location location = Location.UNKNOWN;
  private final Map<String, Metadata.Node> metadata = new TreeMap<>();

  Global(String name, Type.Pointer type) {
    super(type);
    this.name = name;
  }

  public abstract boolean isDeclaration();

  /** Change it with {@link Module#rename}. */
  public final String name() {
    return name;
  }

  public final Linkage linkage() {
    return linkage;
  }

  public final void setLinkage(Linkage linkage) {
    this.linkage = linkage;
  }

  public final Visibility visibility() {
    return visibility;
  }

  public final void setVisibility(Visibility visibility) {
    this.visibility = visibility;
  }

  public final @Nullable String section() {
    return section;
  }

  public final void setSection(@Nullable String section) {
    this.section = section;
  }

  /** The name of the group ({@code comdat any}) that the linker keeps one copy of. */
  public final @Nullable String comdat() {
    return comdat;
  }

  public final void setComdat(@Nullable String comdat) {
    this.comdat = comdat;
  }

  public final boolean hasUnnamedAddress() {
    return unnamedAddress;
  }

  public final void setUnnamedAddress(boolean unnamedAddress) {
    this.unnamedAddress = unnamedAddress;
  }

  /** In bytes. A variable starts with its type's alignment, a function with 0 for none. */
  public final int alignment() {
    return alignment;
  }

  public final void setAlignment(int alignment) {
    this.alignment = alignment;
  }

  public final Location location() {
    return location;
  }

  public final void setLocation(Location location) {
    this.location = location;
  }

  /** Attachments by name without the {@code !}; the map may be changed. */
  public final Map<String, Metadata.Node> metadata() {
    return metadata;
  }

  /** Takes over everything but the name, the type and the definition. */
  public final void copyPropertiesFrom(Global other) {
    linkage = other.linkage;
    visibility = other.visibility;
    section = other.section;
    comdat = other.comdat;
    unnamedAddress = other.unnamedAddress;
    alignment = other.alignment;
    location = other.location;
    metadata.putAll(other.metadata);
  }

  @Override
  public final String toString() {
    return "@" + name;
  }
}
