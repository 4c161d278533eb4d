package gpucc.sema.scope;

import gpucc.frontend.ast.Expr;
import gpucc.frontend.ast.Name;
import gpucc.frontend.ast.TypeExpr;
import gpucc.sema.model.FunctionType;
import gpucc.sema.model.Meaning;
import gpucc.sema.model.Type;
import gpucc.sema.tree.Operand;
import gpucc.sema.tree.Typed;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Analyses the syntax that stands inside other syntax, as an expression does in a type. */
public interface SyntaxReader {

  Operand operand(Expr syntax, Scope scope);

  List<Operand> operands(List<Expr> syntax, Scope scope);

  Typed analyse(Expr syntax, Scope scope);

  Typed statements(Expr.StatementExpr syntax, Scope scope);

  Type resolve(TypeExpr syntax, Scope scope);

  Type named(@Nullable Meaning qualifier, Name.Part part, Scope scope);

  Type trait(TypeExpr.Trait syntax, Scope scope);

  /** The type of a function, which in a pattern may be dependent. */
  FunctionType signature(TypeExpr.Function syntax, Scope scope);

  boolean mentionsPack(Expr syntax, Scope scope);
}
