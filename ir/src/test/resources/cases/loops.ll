;;; A loop that halves its counter is unrolled, barriers and all.
; 5 x s.barrier
; 0 x br
define amdgpu_kernel void @f() {
entry:
  br label %test
test:
  %d = phi i32 [ 16, %entry ], [ %half, %body ]
  %more = icmp sgt i32 %d, 0
  br i1 %more, label %body, label %done
body:
  call void @llvm.amdgcn.s.barrier()
  %half = sdiv i32 %d, 2
  br label %test
done:
  ret void
}
;;; Unrolling frees a local array.
; 0 x alloca
; 0 x phi
define i32 @f(i32 %x) {
entry:
  %a = alloca [40 x i32], addrspace(5)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %j, %loop ]
  %p = getelementptr i32, ptr5 %a, i32 %i
  %v = mul i32 %i, %x
  store i32 %v, ptr5 %p
  %j = add i32 %i, 1
  %more = icmp ult i32 %j, 40
  br i1 %more, label %loop, label %done
done:
  %q = getelementptr i32, ptr5 %a, i32 33
  %r = load i32, ptr5 %q
  ret i32 %r
}
;;; A sum in memory moves to a register, and a strided index becomes a pointer.
; 1 x store
; 1 x phi ptr1
; 0 x mul
define amdgpu_kernel void @f(ptr1 noalias %out, ptr1 %in, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %j, %loop ]
  %k = mul nsw i32 %i, %n
  %p = getelementptr inbounds float, ptr1 %in, i32 %k
  %x = load float, ptr1 %p
  %old = load float, ptr1 %out
  %new = fadd float %old, %x
  store float %new, ptr1 %out
  %j = add nsw i32 %i, 1
  %more = icmp slt i32 %j, %n
  br i1 %more, label %loop, label %done, !llvm.loop !{!{!"llvm.loop.unroll.disable"}}
done:
  ret void
}
;;; A uniform loop is unrolled so that its loads merge, and keeps a remainder.
; 1 x load <4 x float>
; 1 x load float
define amdgpu_kernel void @f(ptr1 %out, ptr1 %in, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %j, %loop ]
  %sum = phi float [ 0.0, %entry ], [ %new, %loop ]
  %k = zext i32 %i to i64
  %p = getelementptr inbounds float, ptr1 %in, i64 %k
  %x = load float, ptr1 %p
  %new = fadd float %sum, %x
  %j = add i32 %i, 1
  %more = icmp ult i32 %j, %n
  br i1 %more, label %loop, label %done
done:
  store float %new, ptr1 %out
  ret void
}
;;; A loop that polls volatile memory stays as it is.
; 1 x load volatile
; 1 x br i1
define amdgpu_kernel void @f(ptr1 noalias %flag) {
entry:
  br label %loop
loop:
  %x = load volatile i32, ptr1 %flag
  %wait = icmp eq i32 %x, 0
  br i1 %wait, label %loop, label %done
done:
  ret void
}
;;; Prefetched halves and bytes go round a loop as words.
; 0 x phi half
; 0 x phi i8
; 0 x lshr
define amdgpu_kernel void @f(ptr1 %out, ptr1 %in, i32 %n) {
entry:
  br label %loop
loop:
  %halves = phi <4 x half> [ zeroinitializer, %entry ], [ %nextHalves, %loop ]
  %bytes = phi <4 x i8> [ <i8 1, i8 2, i8 3, i8 4>, %entry ], [ %nextBytes, %loop ]
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr [32 x i8], ptr1 %out, i32 %i
  %from = getelementptr [32 x i8], ptr1 %in, i32 %i
  %toBytes = getelementptr i8, ptr1 %to, i32 16
  %fromBytes = getelementptr i8, ptr1 %from, i32 16
  store <4 x half> %halves, ptr1 %to, align 8
  store <4 x i8> %bytes, ptr1 %toBytes, align 4
  %nextHalves = load <4 x half>, ptr1 %from, align 8
  %nextBytes = load <4 x i8>, ptr1 %fromBytes, align 4
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
;;; An index is loaded a trip before the element that it picks.
; 3 x load i32
define amdgpu_kernel void @f(ptr1 %index, ptr1 %data, i32 %n) {
entry:
  %t = call i32 @llvm.amdgcn.workitem.id.x()
  br label %loop
loop:
  %i = phi i32 [ %t, %entry ], [ %j, %latch ]
  %sum = phi i32 [ 0, %entry ], [ %total, %latch ]
  %p = getelementptr inbounds i32, ptr1 %index, i32 %i
  %k = load i32, ptr1 %p
  %q = getelementptr inbounds i32, ptr1 %data, i32 %k
  %x = load i32, ptr1 %q
  %total = add i32 %sum, %x
  br label %latch
latch:
  %j = add nsw i32 %i, 64
  %more = icmp slt i32 %j, %n
  br i1 %more, label %loop, label %done
done:
  store i32 %total, ptr1 %data
  ret void
}
;;; A load stays in its trip if the loop may write what it reads.
; 2 x load i32
define amdgpu_kernel void @f(ptr1 %index, ptr1 %data, i32 %n) {
entry:
  %t = call i32 @llvm.amdgcn.workitem.id.x()
  br label %loop
loop:
  %i = phi i32 [ %t, %entry ], [ %j, %latch ]
  %sum = phi i32 [ 0, %entry ], [ %total, %latch ]
  %p = getelementptr inbounds i32, ptr1 %index, i32 %i
  %k = load i32, ptr1 %p
  %q = getelementptr inbounds i32, ptr1 %data, i32 %k
  %x = load i32, ptr1 %q
  %total = add i32 %sum, %x
  store i32 %total, ptr1 %data
  br label %latch
latch:
  %j = add nsw i32 %i, 64
  %more = icmp slt i32 %j, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
;;; A load stays in its trip if the loop may end early.
; 2 x load i32
define amdgpu_kernel void @f(ptr1 %index, ptr1 %data, i32 %n) {
entry:
  %t = call i32 @llvm.amdgcn.workitem.id.x()
  br label %loop
loop:
  %i = phi i32 [ %t, %entry ], [ %j, %latch ]
  %sum = phi i32 [ 0, %entry ], [ %total, %latch ]
  %p = getelementptr inbounds i32, ptr1 %index, i32 %i
  %k = load i32, ptr1 %p
  %q = getelementptr inbounds i32, ptr1 %data, i32 %k
  %x = load i32, ptr1 %q
  %total = add i32 %sum, %x
  %zero = icmp eq i32 %x, 0
  br i1 %zero, label %done, label %side
side:
  call void @llvm.amdgcn.s.barrier()
  br label %latch
latch:
  %j = add nsw i32 %i, 64
  %more = icmp slt i32 %j, %n
  br i1 %more, label %loop, label %done
done:
  store i32 %total, ptr1 %data
  ret void
}
;;; A load moves across a barrier if the only stores follow the last one.
; 3 x load i32
define amdgpu_kernel void @f(ptr1 %index, ptr1 %data, i32 %n) {
entry:
  %t = call i32 @llvm.amdgcn.workitem.id.x()
  br label %loop
loop:
  %i = phi i32 [ %t, %entry ], [ %j, %latch ]
  %sum = phi i32 [ 0, %entry ], [ %total, %latch ]
  %p = getelementptr inbounds i32, ptr1 %index, i32 %i
  %k = load i32, ptr1 %p
  %q = getelementptr inbounds i32, ptr1 %data, i32 %k
  %x = load i32, ptr1 %q
  call void @llvm.amdgcn.s.barrier()
  %a = udiv i32 %x, %n
  %b = udiv i32 %sum, %a
  %total = add i32 %a, %b
  br label %latch
latch:
  %j = add nsw i32 %i, 64
  %more = icmp slt i32 %j, %n
  br i1 %more, label %loop, label %done
done:
  store i32 %total, ptr1 %data
  ret void
}
;;; A load stays behind a barrier that may publish a store.
; 2 x load i32
define amdgpu_kernel void @f(ptr1 %index, ptr1 %data, i32 %n) {
entry:
  %t = call i32 @llvm.amdgcn.workitem.id.x()
  br label %loop
loop:
  %i = phi i32 [ %t, %entry ], [ %j, %latch ]
  %sum = phi i32 [ 0, %entry ], [ %total, %latch ]
  %p = getelementptr inbounds i32, ptr1 %index, i32 %i
  %k = load i32, ptr1 %p
  %q = getelementptr inbounds i32, ptr1 %data, i32 %k
  %x = load i32, ptr1 %q
  call void @llvm.amdgcn.s.barrier()
  %a = udiv i32 %x, %n
  %b = udiv i32 %sum, %a
  %total = add i32 %a, %b
  br label %latch
latch:
  %j = add nsw i32 %i, 64
  %more = icmp slt i32 %j, %n
  br i1 %more, label %loop, label %done
done:
  store i32 %total, ptr1 %data
  call void @llvm.amdgcn.s.barrier()
  ret void
}
