package gpucc.sema.scope;

import gpucc.sema.model.Entity;
import gpucc.sema.model.Field;
import gpucc.sema.model.Meaning;
import gpucc.sema.model.Variable;
import gpucc.sema.tree.Typed;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What names stand for besides entities and template arguments. */
public interface Meanings {
  /** A declaration with an error, which surfaces if the name is needed. */
  record Poison(SemanticError error) implements Meaning {}

  /** Members of one name in different bases. */
  record Ambiguity(Entity one, Entity other) implements Meaning {}

  /** A function parameter pack. */
  record VariablePack(List<Variable> elements) implements Meaning {}

  /** A structured binding or a member of a local anonymous union: a part of {@code whole}. */
  record Part(Variable whole, Selector select) implements Meaning {}

  /** Gives a part of an object. */
  interface Selector {
    Typed from(Typed whole);
  }

  /** A member of an anonymous struct or union, reached through the fields in {@code path}. */
  record IndirectField(List<Field> path) implements Meaning {}

  static @Nullable List<Field> fieldPath(Meaning meaning) {
    return meaning instanceof Field field
        ? List.of(field)
        : meaning instanceof Meanings.IndirectField indirect ? indirect.path() : null;
  }
}
