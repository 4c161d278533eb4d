package gpucc.cli.setup;

import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.CD_int;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.List;

/**
 * The bodies of a record's {@code equals} and {@code hashCode}, as {@code ObjectMethods} links
 * them.
 */
final class StaticRecordMethods {
  private static final ClassDesc OBJECTS = ClassDesc.of("java.util.Objects");

  private StaticRecordMethods() {}

  static boolean handles(InvokeDynamicInstruction site) {
    return site.bootstrapMethod().owner().displayName().equals("ObjectMethods")
        && !site.name().equalsString("toString");
  }

  static void write(CodeBuilder code, InvokeDynamicInstruction site) {
    List<ConstantDesc> arguments = site.bootstrapArgs();
    List<DirectMethodHandleDesc> fields =
        arguments.stream().skip(2).map(DirectMethodHandleDesc.class::cast).toList();
    if (site.name().equalsString("equals")) {
      writeEquals(code, (ClassDesc) arguments.getFirst(), fields);
    } else {
      writeHashCode(code, fields);
    }
  }

  private static void writeEquals(
      CodeBuilder code, ClassDesc record, List<DirectMethodHandleDesc> fields) {
    Label differs = code.newLabel();
    code.aload(1).instanceOf(record).ifeq(differs).aload(1).checkcast(record).astore(2);
    for (DirectMethodHandleDesc field : fields) {
      load(code, 0, field);
      ClassDesc type = load(code, 2, field);
      if (type.isPrimitive()) {
        code.invokestatic(box(type), "compare", MethodTypeDesc.of(CD_int, type, type))
            .ifne(differs);
      } else {
        code.invokestatic(OBJECTS, "equals", MethodTypeDesc.of(CD_boolean, CD_Object, CD_Object))
            .ifeq(differs);
      }
    }
    code.iconst_1().ireturn().labelBinding(differs).iconst_0().ireturn();
  }

  private static void writeHashCode(CodeBuilder code, List<DirectMethodHandleDesc> fields) {
    code.iconst_0();
    for (DirectMethodHandleDesc field : fields) {
      ClassDesc type = load(code.loadConstant(31).imul(), 0, field);
      MethodTypeDesc signature = MethodTypeDesc.of(CD_int, type.isPrimitive() ? type : CD_Object);
      code.invokestatic(type.isPrimitive() ? box(type) : OBJECTS, "hashCode", signature).iadd();
    }
    code.ireturn();
  }

  private static ClassDesc load(CodeBuilder code, int slot, DirectMethodHandleDesc getter) {
    ClassDesc type = getter.invocationType().returnType();
    code.aload(slot).getfield(getter.owner(), getter.methodName(), type);
    return type;
  }

  private static ClassDesc box(ClassDesc primitive) {
    return switch (TypeKind.from(primitive)) {
      case BOOLEAN -> ConstantDescs.CD_Boolean;
      case BYTE -> ConstantDescs.CD_Byte;
      case CHAR -> ConstantDescs.CD_Character;
      case SHORT -> ConstantDescs.CD_Short;
      case INT -> ConstantDescs.CD_Integer;
      case LONG -> ConstantDescs.CD_Long;
      case FLOAT -> ConstantDescs.CD_Float;
      case DOUBLE -> ConstantDescs.CD_Double;
      case REFERENCE, VOID -> throw new IllegalArgumentException(primitive.toString());
    };
  }
}
