package gpucc.sema.statement;

import gpucc.sema.declare.DeclarationContext;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.Unit;
import org.jspecify.annotations.Nullable;

/** The context in which function bodies can be analysed. */
public abstract class StatementContext extends DeclarationContext {
  public final Bodies bodies = new Bodies(this);
  public final Statements statements = new Statements(this);
  final Loops loops = new Loops(this);
  public final LocalDeclarations locals = new LocalDeclarations(this);

  protected StatementContext(Unit unit, @Nullable StatementContext root, @Nullable Scope viewer) {
    super(unit, root, viewer);
  }

  @Override
  public abstract StatementContext viewedFrom(@Nullable Scope scope);
}
