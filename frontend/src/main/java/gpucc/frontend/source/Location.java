package gpucc.frontend.source;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a token is spelled, and the macro expansions that brought it to where it is used. */
public class Location {
  private final SourceFile file;
  private final int offset;
  private final int length;
  private final @Nullable Expansion expansion;

  public Location(SourceFile file, int offset, int length, @Nullable Expansion expansion) {
    this.file = file;
    this.offset = offset;
    this.length = length;
    this.expansion = expansion;
  }

  /** The file of the spelling, which for a token of a macro's body has the definition. */
  public final SourceFile file() {
    return file;
  }

  public final int offset() {
    return offset;
  }

  public final int length() {
    return length;
  }

  /** The expansion whose macro has this token in its body. Arguments keep their own locations. */
  public final @Nullable Expansion expansion() {
    return expansion;
  }

  /** This location, or the name of the outermost macro that it came from. */
  public final Location use() {
    Location location = this;
    while (location.expansion != null) location = location.expansion.use();
    return location;
  }

  /** Where {@link #use} is. */
  public final Position position() {
    Location use = use();
    return use.file.position(use.offset);
  }

  /** Whether the token is used in one of gpucc's own headers. */
  public final boolean isBundled() {
    return use().file.isBundled();
  }

  /** Whether the token is used in a header of gpucc or of an installed library. */
  public final boolean isInLibrary() {
    return use().file.isLibrary();
  }

  /** The includes that lead to where the token is used, outermost first, and then that use. */
  public final List<Location> trail() {
    List<Location> trail = new ArrayList<>();
    for (Location at = use(); at != null; at = at.file.includedAt()) trail.addFirst(at);
    return trail;
  }

  /** The empty place just after the token. */
  public final Location end() {
    return new Location(file, offset + length, 0, expansion);
  }

  /** One use of a macro. */
  public record Expansion(String macro, Location use) {}
}
