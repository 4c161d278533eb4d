package gpucc.frontend.parse;

import gpucc.frontend.ast.Expr;
import gpucc.frontend.ast.Stmt;
import gpucc.frontend.diagnostics.FrontendMessage;
import gpucc.frontend.diagnostics.SyntaxError;
import gpucc.frontend.source.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The operands of an {@code asm} statement, gathered as they are read. */
final class AsmParts {
  private static final int OUTPUTS = 1;
  private static final int INPUTS = 2;
  private static final int CLOBBERS = 3;

  boolean isVolatile;

  /** How many colons have been read. */
  int section;

  private final List<Stmt.AsmOperand> outputs = new ArrayList<>();
  private final List<Stmt.AsmOperand> inputs = new ArrayList<>();
  private final List<String> clobbers = new ArrayList<>();

  void add(Span span, @Nullable String name, Expr.StringLiteral text, @Nullable Expr value) {
    if (value == null && section == CLOBBERS) {
      clobbers.add(text.units());
    } else if (value != null && (section == OUTPUTS || section == INPUTS)) {
      (section == OUTPUTS ? outputs : inputs)
          .add(new Stmt.AsmOperand(span, name, text.units(), value));
    } else {
      throw new SyntaxError(span, FrontendMessage.EXPECTED, "\"constraint\"(operand) or a clobber");
    }
  }

  Stmt statement(Span span, Expr.StringLiteral template) {
    return new Stmt.Asm(span, isVolatile, template.units(), outputs, inputs, clobbers);
  }
}
