package gpucc.sema.tree;

import gpucc.sema.model.Type;
import gpucc.sema.model.Variable;
import java.util.List;

/**
 * A function's definition. A constructor runs {@code baseInitializers} (direct bases in order, or
 * the one constructor that it delegates to, whose type is then the class itself), sets the vtable
 * pointers, runs {@code fieldInitializers} and then the block; each is a full expression, and what
 * needs no code is left out. After its block, a destructor destroys the fields and bases in reverse
 * order ({@link Type#destructor()}). Implicit members that are not trivial have bodies like any
 * other.
 */
public record FunctionBody(
    List<Variable> parameters,
    List<Typed> baseInitializers,
    List<Typed.FieldInit> fieldInitializers,
    Statement.Block block) {}
