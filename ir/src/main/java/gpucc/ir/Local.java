package gpucc.ir;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A value that belongs to one function and knows its uses. Constants and globals have no use lists,
 * so functions can be changed in parallel.
 */
public abstract sealed class Local extends Value permits Argument, Instruction {
  private Type type;
  int id = -1;
  @Nullable Use firstUse;
  private String name = "";

  Local(Type type) {
    this.type = type;
  }

  @Override
  public final Type type() {
    return type;
  }

  /** Changes the type in place; the caller mends the users. */
  public final void setType(Type type) {
    this.type = type;
  }

  /** An index for side tables, unique in the function and below {@link Function#valueCount}. */
  public final int id() {
    return id;
  }

  /** A hint for the printer; it may be empty and need not be unique. */
  public final String name() {
    return name;
  }

  public final void setName(String name) {
    this.name = name;
  }

  /** The head of the use list: {@code for (Use u = v.firstUse(); u != null; u = u.next())}. */
  public final @Nullable Use firstUse() {
    return firstUse;
  }

  public final boolean isUnused() {
    return firstUse == null;
  }

  public final boolean hasOneUse() {
    return firstUse != null && firstUse.next() == null;
  }

  /** A copy of the use list, safe to walk while uses change. */
  public final List<Use> uses() {
    List<Use> uses = new ArrayList<>();
    for (Use use = firstUse; use != null; use = use.next()) uses.add(use);
    return uses;
  }

  /** A copy of the using instructions, one entry for each use. */
  public final List<Instruction> users() {
    List<Instruction> users = new ArrayList<>();
    for (Use use = firstUse; use != null; use = use.next()) users.add(use.user());
    return users;
  }

  public final void replaceUsesWith(Value replacement) {
    if (replacement == this) return;
    while (firstUse != null) firstUse.set(replacement);
  }
}
