package gpucc.sema.constant;

import gpucc.sema.abi.Layouts;
import gpucc.sema.abi.RecordLayout;
import gpucc.sema.constant.Constant.Address;
import gpucc.sema.model.ArrayType;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.Field;
import gpucc.sema.model.Function;
import gpucc.sema.model.Type;
import java.util.ArrayList;
import java.util.List;

/** The destructors that are due in one evaluation, as a stack. */
final class Destructions {
  private record Due(Address object, Type type, boolean outlivesExpression) {}

  private final Interpreter interpreter;
  private final List<Due> stack = new ArrayList<>(0);

  Destructions(Interpreter interpreter) {
    this.interpreter = interpreter;
  }

  int depth() {
    return stack.size();
  }

  void push(Address object, Type type, boolean outlivesExpression) {
    if (type.destructor() != null) stack.add(new Due(object, type, outlivesExpression));
  }

  void endScope(int depth) {
    while (stack.size() > depth) destroy(stack.removeLast());
  }

  void endFullExpression(int depth) {
    for (int i = stack.size() - 1; i >= depth; i--) {
      if (!stack.get(i).outlivesExpression()) destroy(stack.remove(i));
    }
  }

  /** What a destructor does after its block. */
  void destroyParts(Address object, ClassType type) {
    if (type.isUnion) return;
    RecordLayout layout = Layouts.of(type);
    for (Field field : type.fields.reversed()) {
      destroy(object.plus(layout.offsetOf(field)), field.type);
    }
    for (ClassType.Base base : type.bases.reversed()) {
      destroy(object.plus(layout.offsetOfBase(base.type())), base.type());
    }
  }

  private void destroy(Due due) {
    destroy(due.object(), due.type());
  }

  private void destroy(Address object, Type type) {
    Function destructor = type.destructor();
    if (destructor == null) return;
    if (!(type instanceof ArrayType array)) {
      interpreter.call(destructor, () -> object, List.of(), null);
      return;
    }
    for (long i = array.length() - 1; i >= 0; i--) {
      destroy(object.plus(i * Layouts.sizeOf(array.element())), array.element());
    }
  }
}
