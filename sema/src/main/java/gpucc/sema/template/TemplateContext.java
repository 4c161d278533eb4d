package gpucc.sema.template;

import gpucc.sema.lookup.LookupContext;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.Unit;
import org.jspecify.annotations.Nullable;

/** The context in which types can be resolved and templates specialized. */
public abstract class TemplateContext extends LookupContext {
  public final TypeResolver types = new TypeResolver(this);
  public final Templates templates = new Templates(this);
  public final TemplateArguments templateArguments = new TemplateArguments(this);
  public final Constants constants = new Constants(this);
  public final Exceptions exceptions = new Exceptions(this);
  public final Terms terms = new Terms(this);
  public final Constraints constraints = new Constraints(this);
  public final StructuralValues structural = new StructuralValues(this);

  // These keep state, so every viewpoint has those of the root.
  public final TypeAttributes attributes;
  final Templates.Substitutions substitutions;

  protected TemplateContext(Unit unit, @Nullable TemplateContext root, @Nullable Scope viewer) {
    super(unit, root, viewer);
    attributes = root == null ? new TypeAttributes(this) : root.attributes;
    substitutions = root == null ? new Templates.Substitutions() : root.substitutions;
  }

  @Override
  public abstract TemplateContext viewedFrom(@Nullable Scope scope);

  public abstract Converter converter();
}
