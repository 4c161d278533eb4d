package gpucc.sema.declare;

import gpucc.sema.expression.ExpressionContext;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.Unit;
import org.jspecify.annotations.Nullable;

/** The context in which declarations can be read. */
public abstract class DeclarationContext extends ExpressionContext {

  // A declaration means the same from every viewpoint, so all have the parts of the root.
  public final Declarations declarations;
  public final ClassDeclarations classDeclarations;
  public final FunctionDeclarations functions;
  public final FunctionTemplates functionTemplates;
  public final VariableDeclarations variables;
  public final OutOfLine outOfLine;
  public final InstantiatedMembers instantiatedMembers;

  protected DeclarationContext(
      Unit unit, @Nullable DeclarationContext root, @Nullable Scope viewer) {
    super(unit, root, viewer);
    declarations = root == null ? new Declarations(this) : root.declarations;
    classDeclarations = root == null ? new ClassDeclarations(this) : root.classDeclarations;
    functions = root == null ? new FunctionDeclarations(this) : root.functions;
    functionTemplates = root == null ? new FunctionTemplates(this) : root.functionTemplates;
    variables = root == null ? new VariableDeclarations(this) : root.variables;
    outOfLine = root == null ? new OutOfLine(this) : root.outOfLine;
    instantiatedMembers = root == null ? new InstantiatedMembers(this) : root.instantiatedMembers;
  }

  @Override
  public abstract DeclarationContext viewedFrom(@Nullable Scope scope);
}
