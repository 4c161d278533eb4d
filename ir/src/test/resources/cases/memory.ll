;;; A struct that is copied and punned stays in registers.
; 0 x alloca
; 1 x load
; 1 x store
define amdgpu_kernel void @f(ptr1 %out, ptr1 %in) {
  %s = alloca { float, i32 }, align 8, addrspace(5)
  %flat = addrspacecast ptr5 %s to ptr
  call void @llvm.memcpy.p0.p1.i64(ptr align 8 %flat, ptr1 align 8 %in, i64 8, i1 false)
  store float 1.0, ptr %flat
  %whole = load i64, ptr5 %s
  store i64 %whole, ptr1 %out
  ret void
}
;;; A reference to one of two locals needs no memory.
; 0 x alloca
; 1 x llvm.smin
define i32 @f(i32 %x, i32 %y) {
  %a = alloca i32, addrspace(5)
  %b = alloca i32, addrspace(5)
  store i32 %x, ptr5 %a
  store i32 %y, ptr5 %b
  %less = icmp slt i32 %x, %y
  %p = select i1 %less, ptr5 %a, ptr5 %b
  %r = load i32, ptr5 %p
  ret i32 %r
}
;;; A local table is read where its initialiser is.
; 0 x alloca
; 1 x load i32, ptr4
@table = private addrspace(4) constant [64 x i32] zeroinitializer
define i32 @f(i32 %i) {
  %t = alloca [64 x i32], addrspace(5)
  call void @llvm.memcpy.p5.p4.i64(ptr5 align 4 %t, ptr4 align 4 @table, i64 256, i1 false)
  %p = getelementptr i32, ptr5 %t, i32 %i
  %r = load i32, ptr5 %p
  ret i32 %r
}
;;; A short array with a variable index becomes selects.
; 0 x alloca
; 2 x select
define float @f(i32 %i, <3 x float> %v) {
  %t = alloca [3 x float], addrspace(5)
  store <3 x float> %v, ptr5 %t, align 4
  %p = getelementptr float, ptr5 %t, i32 %i
  %r = load float, ptr5 %p
  ret float %r
}
;;; Flat pointers get their address spaces, also one that the host has put in a struct.
; 1 x load float, ptr3
; 1 x store float %x, ptr1
@tile = internal addrspace(3) global [64 x float] undef
define amdgpu_kernel void @f(ptr4 byref({ ptr }) %s, i64 %i) {
  %out = load ptr, ptr4 %s
  %p = getelementptr float, ptr addrspacecast (ptr3 @tile to ptr), i64 %i
  %x = load float, ptr %p
  store float %x, ptr %out
  ret void
}
;;; A choice between address spaces stays flat.
; 1 x store i32 1, ptr %
@cell = internal addrspace(3) global i32 undef
define amdgpu_kernel void @f(ptr %out, i1 %c) {
  %p = select i1 %c, ptr %out, ptr addrspacecast (ptr3 @cell to ptr)
  store i32 1, ptr %p
  ret void
}
;;; A barrier ends what is known of shared memory, and keeps the store before it.
; 1 x load i32, ptr3
; 2 x store i32 1, ptr3
@cell = internal addrspace(3) global i32 undef
define amdgpu_kernel void @f(ptr1 %out) {
  store i32 1, ptr3 @cell
  call void @llvm.amdgcn.s.barrier()
  %x = load i32, ptr3 @cell
  store i32 %x, ptr1 %out
  call void @llvm.amdgcn.wave.barrier()
  store i32 1, ptr3 @cell
  ret void
}
;;; All arrays of dynamic shared memory are the same memory.
; 1 x load i32
@a = external addrspace(3) global [0 x i32]
@b = external addrspace(3) global [0 x i32]
define i32 @f() {
  store i32 1, ptr3 @a
  store i32 2, ptr3 @b
  %x = load i32, ptr3 @a
  ret i32 %x
}
;;; The host may have changed a constant.
; 1 x load i32
@k = addrspace(4) externally_initialized constant i32 5
define i32 @f() {
  %x = load i32, ptr4 @k
  ret i32 %x
}
;;; A store after the last barrier is too late for a load of another thread.
; 1 x !amdgpu.noclobber
define amdgpu_kernel void @f(ptr1 %data, ptr1 %other) {
  call void @llvm.amdgcn.s.barrier()
  %x = load i32, ptr1 %data
  store i32 %x, ptr1 %other
  ret void
}
;;; A thread that stores and ends may release the barrier.
; 0 x !amdgpu.noclobber
define amdgpu_kernel void @f(ptr1 %data, ptr1 %other) {
entry:
  %t = call i32 @llvm.amdgcn.workitem.id.x()
  %first = icmp eq i32 %t, 0
  br i1 %first, label %write, label %read
write:
  store i8 1, ptr1 %data
  ret void
read:
  call void @llvm.amdgcn.s.barrier()
  %x = load i32, ptr1 %data
  store i32 %x, ptr1 %other
  ret void
}
;;; Only the load before the barriers is sure to see what the kernel started with.
; 1 x !amdgpu.noclobber
; 2 x load i32
define amdgpu_kernel void @f(ptr1 %data, ptr1 %other) {
  %x = load i32, ptr1 %data
  call void @llvm.amdgcn.s.barrier()
  %y = load i32, ptr1 %data
  %z = add i32 %x, %y
  store i32 %z, ptr1 %other
  call void @llvm.amdgcn.s.barrier()
  ret void
}
;;; Neighbours merge whatever their types and order, but not past a store that may overlap.
; 1 x store <3 x i32>
; 2 x load i32
define amdgpu_kernel void @f(ptr1 %out, ptr1 %in, i32 %i) {
  %in1 = getelementptr i32, ptr1 %in, i32 1
  %a = load i32, ptr1 %in
  store i8 0, ptr1 %out
  %b = load i32, ptr1 %in1
  %j = add nsw i32 %i, 2
  %p2 = getelementptr i32, ptr1 %out, i32 %j
  %p0 = getelementptr i32, ptr1 %out, i32 %i
  %p1 = getelementptr i32, ptr1 %p0, i32 1
  store i32 %a, ptr1 %p2
  store float 2.0, ptr1 %p0
  store i32 %b, ptr1 %p1
  ret void
}
;;; An index that may wrap is no neighbour.
; 2 x store i32
define amdgpu_kernel void @f(ptr1 %out, i32 %i) {
  %j = add i32 %i, 1
  %p = getelementptr i32, ptr1 %out, i32 %i
  %q = getelementptr i32, ptr1 %out, i32 %j
  store i32 1, ptr1 %p
  store i32 2, ptr1 %q
  ret void
}
;;; A load runs ahead of its condition only within the bytes that are promised.
; 1 x select
; 1 x br i1
; 1 x !gpucc.dereferenceable
declare dereferenceable_or_null(4) ptr @cell()
define i32 @f(i1 %c, i1 %d) {
entry:
  %p = call nonnull ptr @cell()
  br i1 %c, label %inside, label %next
inside:
  %x = load i32, ptr %p
  br label %next
next:
  %a = phi i32 [ %x, %inside ], [ 7, %entry ]
  br i1 %d, label %beyond, label %done
beyond:
  %q = getelementptr i8, ptr %p, i64 4
  %y = load i32, ptr %q
  br label %done
done:
  %b = phi i32 [ %y, %beyond ], [ %a, %next ]
  ret i32 %b
}
;;; Guarded loads leave their uses until all are in flight.
; 2 x phi float
; 2 x select
define void @f(ptr1 %a, ptr1 %b, i1 %c, i1 %d, float %start) {
entry:
  br i1 %c, label %first, label %next
first:
  %x = load float, ptr1 %a
  %s = fadd float %start, %x
  br label %next
next:
  %t = phi float [ %s, %first ], [ %start, %entry ]
  br i1 %d, label %second, label %done
second:
  %y = load float, ptr1 %b
  %u = fadd float %t, %y
  br label %done
done:
  %v = phi float [ %u, %second ], [ %t, %next ]
  store float %v, ptr1 %a
  ret void
}
;;; A guarded load of a vector keeps its uses beside it.
; 0 x phi <
; 1 x load <2 x float>
define float @f(ptr1 %a, ptr1 %b, i1 %c, i1 %d) {
entry:
  br i1 %c, label %first, label %next
first:
  %v = load <2 x float>, ptr1 %a
  %s = call float @llvm.vector.reduce.fmax.v2f32(<2 x float> %v)
  br label %next
next:
  %t = phi float [ %s, %first ], [ 0.0, %entry ]
  br i1 %d, label %second, label %done
second:
  %y = load float, ptr1 %b
  %u = fadd float %t, %y
  br label %done
done:
  %r = phi float [ %u, %second ], [ %t, %next ]
  ret float %r
}
;;; A member of a packed struct is not taken to be aligned.
; 1 x align 1
@packed = addrspace(1) global [32 x i8] zeroinitializer, align 1
define i32 @f() {
  %member = getelementptr i8, ptr1 @packed, i64 17
  %value = load i32, ptr1 %member, align 4
  ret i32 %value
}
;;; A histogram of 32 bytes lives in eight registers.
; 0 x alloca
define i8 @f(i32 %a, i32 %b) {
  %counts = alloca [32 x i8], addrspace(5)
  call void @llvm.memset.p5.i64(ptr5 %counts, i8 0, i64 32, i1 false)
  %first = getelementptr inbounds i8, ptr5 %counts, i32 %a
  store i8 7, ptr5 %first
  %second = getelementptr inbounds i8, ptr5 %counts, i32 %b
  %value = load i8, ptr5 %second
  ret i8 %value
}
;;; Reading a word's unchanged half does not make the whole word known again.
; 0 x ret i32 %word
define i32 @f(ptr addrspace(1) %p, ptr addrspace(3) %out, i32 %word, i16 %half) {
  store i32 %word, ptr addrspace(1) %p
  %upper = getelementptr i8, ptr addrspace(1) %p, i64 2
  store i16 %half, ptr addrspace(1) %upper
  %lower = load i16, ptr addrspace(1) %p
  store i16 %lower, ptr addrspace(3) %out
  %whole = load i32, ptr addrspace(1) %p
  ret i32 %whole
}
;;; A function that is called through a known pointer is inlined, wherever it is defined.
; 0 x alloca
; 0 x call void
define i32 @f(i32 %x) {
  %sum = alloca i32, addrspace(5)
  %pointer = alloca ptr, addrspace(5)
  store ptr @later, ptr5 %pointer
  %callee = load ptr, ptr5 %pointer
  call void %callee(ptr5 %sum, i32 %x)
  %r = load i32, ptr5 %sum
  ret i32 %r
}
define internal void @later(ptr5 %to, i32 %x) {
  store i32 %x, ptr5 %to
  ret void
}
;;; A store to a local array after its last read goes.
; 1 x store
define i32 @f(i32 %i, i32 %j, i32 %k) {
  %t = alloca [64 x i32], addrspace(5)
  %p = getelementptr i32, ptr5 %t, i32 %i
  %q = getelementptr i32, ptr5 %t, i32 %j
  store i32 %k, ptr5 %p
  %r = load i32, ptr5 %q
  store i32 %i, ptr5 %q
  ret i32 %r
}
;;; Both sides of a divergent branch share one load and one store.
; 1 x load
; 1 x store
define amdgpu_kernel void @f(ptr1 %a, ptr1 %b, ptr1 %out, ptr1 %other) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %low = icmp ult i32 %id, 9
  br i1 %low, label %first, label %second
first:
  %p = getelementptr i32, ptr1 %a, i32 %id
  %x = load i32, ptr1 %p
  store i32 %x, ptr1 %out
  br label %done
second:
  %q = getelementptr i64, ptr1 %b, i32 %id
  %y = load i32, ptr1 %q
  store i32 %y, ptr1 %other
  br label %done
done:
  ret void
}
;;; Guarded copies to shared memory load first, and store under the same guards afterwards.
; 4 x br i1
@tile = addrspace(3) global [128 x i32] poison
define amdgpu_kernel void @f(ptr1 %in, i32 %n, i32 %m) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i32, ptr1 %in, i32 %id
  %t = getelementptr i32, ptr3 @tile, i32 %id
  %one = icmp slt i32 %id, %n
  br i1 %one, label %first, label %between
first:
  %x = load i32, ptr1 %p
  store i32 %x, ptr3 %t
  br label %between
between:
  %two = icmp slt i32 %id, %m
  br i1 %two, label %second, label %done
second:
  %q = getelementptr i32, ptr1 %p, i32 64
  %y = load i32, ptr1 %q
  %u = getelementptr i32, ptr3 %t, i32 64
  store i32 %y, ptr3 %u
  br label %done
done:
  ret void
}
;;; A guarded store stays before a load that may read it.
; 2 x br i1
define amdgpu_kernel void @f(ptr1 %in, ptr1 %out, i32 %n, i32 %m) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i32, ptr1 %in, i32 %id
  %t = getelementptr i32, ptr1 %out, i32 %id
  %one = icmp slt i32 %id, %n
  br i1 %one, label %first, label %between
first:
  %x = load i32, ptr1 %p
  store i32 %x, ptr1 %t
  br label %between
between:
  %two = icmp slt i32 %id, %m
  br i1 %two, label %second, label %done
second:
  %q = getelementptr i32, ptr1 %p, i32 64
  %y = load i32, ptr1 %q
  %u = getelementptr i32, ptr1 %t, i32 64
  store i32 %y, ptr1 %u
  br label %done
done:
  ret void
}
;;; A load that both sides begin with moves above the branch, even if one side is a join.
; 1 x load i32
define void @f(ptr3 %p, ptr1 %out, i1 %c) {
entry:
  br i1 %c, label %test, label %use
test:
  %x = load i32, ptr3 %p
  %zero = icmp eq i32 %x, 0
  store i32 %x, ptr1 %out
  br i1 %zero, label %done, label %use
use:
  %y = load i32, ptr3 %p
  store i32 %y, ptr1 %out
  br label %done
done:
  ret void
}
;;; The join loads again if the other side may have written the place.
; 2 x load i32
define void @f(ptr1 %p, ptr1 %out, i1 %c) {
entry:
  br i1 %c, label %test, label %use
test:
  %x = load i32, ptr1 %p
  %z = add i32 %x, 1
  store i32 %z, ptr1 %out
  br label %use
use:
  %y = load i32, ptr1 %p
  store i32 %y, ptr1 %out
  ret void
}
