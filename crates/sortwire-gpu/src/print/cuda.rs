use super::c::{self, Dialect};
use super::{heading, indent, what_is_counted};
use crate::kernel::{count_workgroups, emit};

use crate::{Binding, Error, KeyType, Plan, Role};

const CUDA: Dialect = Dialect {
    function: "__device__ __forceinline__",
    // Told the size of a block, ptxas spills registers to fit more blocks on a core.
    kernel: |_| "static __global__ void".into(),
    buffer: ("", "__restrict__ "),
    shared: "__shared__",
    ids: ["threadIdx.x", "blockIdx.x", "gridDim.x"],
    wide: "uint64_t",
    prelude: "
        using uint = uint32_t;

        __device__ __forceinline__ uint select(uint no, uint yes, bool test) { return test ? yes : no; }
        __device__ __forceinline__ uint clz(uint word) { return __clz(word); }
        __device__ __forceinline__ uint shuffle(uint word, uint mask) { return __shfl_xor_sync(~0u, word, mask); }
        __device__ __forceinline__ void sync_shared() { __syncthreads(); }
        __device__ __forceinline__ void sync_buffers() { __syncthreads(); }
        __device__ __forceinline__ void clear(uint* tally) { *tally = 0u; }
        __device__ __forceinline__ uint bump(uint* tally) { return atomicAdd(tally, 1u); }
        __device__ __forceinline__ uint peek(uint* tally) { return *tally; }",
};

const KEYWORDS: &str = "alignas alignof and and_eq asm auto bitand bitor bool break case catch char \
    char8_t char16_t char32_t class co_await co_return co_yield compl concept const const_cast \
    consteval constexpr constinit continue decltype default delete do double dynamic_cast else enum \
    explicit export extern false float for friend goto if inline int long mutable namespace new \
    noexcept not not_eq nullptr operator or or_eq private protected public register \
    reinterpret_cast requires return short signed sizeof static static_assert static_cast struct \
    switch template this thread_local throw true try typedef typeid typename union unsigned using \
    virtual void volatile wchar_t while xor xor_eq";

impl Plan {
    /// The kernels as a CUDA header, in the namespace `name`, with the host functions `launch` and
    /// `scratch_bytes`. It is fastest with [`Limits::CUDA`](crate::Limits::CUDA).
    ///
    /// # Errors
    ///
    /// If `name` is not an identifier.
    pub fn cuda(&self, name: &str) -> Result<String, Error> {
        let is_name = name.starts_with(|it: char| it.is_ascii_alphabetic())
            && name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_')
            && !KEYWORDS.split(' ').any(|keyword| keyword == name);
        if !is_name {
            return Err(Error::Name(name.into()));
        }
        Ok(indent(&format!(
            "{}
             #pragma once

             #include <cuda_runtime.h>
             #include <stddef.h>
             #include <stdint.h>

             namespace {name} {{
             {}
             {}}}",
            heading(self),
            c::program(self, &CUDA),
            self.launcher()
        )))
    }

    fn launcher(&self) -> String {
        let job = self.job;
        let (capacity, what) = (job.capacity(), what_is_counted(job));
        let bindings = self.bindings();
        let (scratch, callers): (Vec<&Binding>, _) =
            bindings.iter().partition(|it| matches!(it.role, Role::Scratch(_)));
        // The words that a buffer needs for `count`, rounded up to keep the next one aligned.
        let words = |binding: &Binding| {
            let line = binding.bytes / 4 / u64::from(job.rows());
            let words = match job.is_whole() {
                true => format!("(count < {line}u ? count : {line}u)"),
                false => format!("count * {line}u"),
            };
            format!("({words} + 63) / 64 * 64")
        };
        let all: String = scratch.iter().map(|it| format!(" + {}", words(it))).collect();
        let key = match job.key_type {
            KeyType::U32 => "uint32_t",
            KeyType::I32 => "int32_t",
            KeyType::F32 => "float",
        };
        // A job with no results uses none of its arguments.
        let idle = if self.stages.is_empty() { "[[maybe_unused]] " } else { "" };
        let parameter = |binding: &&Binding| {
            let word =
                if matches!(binding.role, Role::Keys | Role::Top) { key } else { "uint32_t" };
            let constant = if binding.is_written { "" } else { "const " };
            format!("{idle}{constant}{word}* {}, ", binding.role)
        };
        let parameters: String = callers.iter().map(parameter).collect();

        let mut text = String::new();
        emit!(
            text,
            "// The bytes of device memory that `launch` needs for so many {what}. They need no clearing.
             static inline size_t scratch_bytes([[maybe_unused]] size_t count) {{
                 return 4 * (0{all});
             }}

             // Queues the work for `n` {what}, up to {capacity}. All pointers are to device memory,
             // and `scratch` may be null if `scratch_bytes` is 0.
             static inline cudaError_t launch({parameters}size_t n, void* scratch, cudaStream_t stream = 0) {{
                 if (n > {capacity}u || (!scratch && scratch_bytes(n))) return cudaErrorInvalidValue;
                 if (n == 0) return cudaSuccess;
                 {idle}const uint count = (uint)n;
                 {idle}const auto min = [](uint a, uint b) {{ return a < b ? a : b; }};"
        );
        let mut start = "(uint*)scratch".to_owned();
        for binding in &scratch {
            emit!(text, "uint* {} = {start};", binding.role);
            start = format!("{} + {}", binding.role, words(binding));
        }
        emit!(
            text,
            "cudaError_t error = cudaSuccess;
             {idle}cudaLaunchConfig_t config = {{}};
             config.stream = stream;"
        );
        let arguments: String = bindings.iter().map(|it| format!("(uint*){}, ", it.role)).collect();
        for (stage, dispatch) in self.stages.iter().zip(self.dispatches()) {
            emit!(
                text,
                "if (error == cudaSuccess) {{
                     {}
                     config.gridDim = dim3(workgroups);
                     config.blockDim = dim3({});
                     error = cudaLaunchKernelEx(&config, {}, {arguments}count);
                 }}",
                c::statements(&count_workgroups(self, *stage, dispatch.workgroups)),
                dispatch.threads,
                dispatch.kernel
            );
        }
        emit!(text, "return error;\n}}");
        text
    }
}
