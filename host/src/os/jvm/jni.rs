//! The little of JNI that a worker needs, with Java's exceptions as errors.
//!
//! No frame is ever popped, so every reference that this gives stays valid on its thread.
#![allow(unsafe_code)]

use std::ffi::{CStr, CString, c_void};
use std::ptr::{self, NonNull};

use jni_sys::{
    JNI_OK, JNI_VERSION_10, JNIEnv, JNINativeMethod, JavaVM, JavaVMInitArgs, JavaVMOption, jclass,
    jfieldID, jint, jmethodID, jobject, jvalue,
};

use crate::os::Library;

/// Calls a function of JNI's table.
macro_rules! jni {
    ($env:expr, $name:ident $(, $argument:expr)*) => {
        ((**$env.0).v9.$name)($env.0 $(, $argument)*)
    };
}

/// One thread's connection to the JVM.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub(super) struct Env(*mut JNIEnv);

impl Env {
    pub fn create(jvm: Library, options: &[String]) -> Result<Self, String> {
        type Create = unsafe extern "system" fn(
            *mut *mut JavaVM,
            *mut *mut JNIEnv,
            *mut JavaVMInitArgs,
        ) -> jint;
        let create = jvm.symbol("JNI_CreateJavaVM").ok_or("its library is no JVM")?;
        let mut raw = Vec::new();
        for option in options {
            let text = CString::new(option.as_str()).map_err(|error| error.to_string())?;
            raw.push(JavaVMOption { optionString: text.into_raw(), extraInfo: ptr::null_mut() });
        }
        let mut arguments = JavaVMInitArgs {
            version: JNI_VERSION_10,
            nOptions: raw.len() as jint,
            options: raw.as_mut_ptr(),
            // Some of them are only for some versions.
            ignoreUnrecognized: true,
        };
        let (mut vm, mut env) = (ptr::null_mut(), ptr::null_mut());
        // SAFETY: JNI gives the function this type, and every pointer is valid for the call.
        let status = unsafe {
            let create = std::mem::transmute::<NonNull<c_void>, Create>(create);
            create(&raw mut vm, &raw mut env, &raw mut arguments)
        };
        if status == JNI_OK { Ok(Self(env)) } else { Err(format!("it gave the error {status}")) }
    }

    pub fn class(self, name: &CStr) -> Result<jclass, String> {
        // SAFETY: the name ends in NUL.
        self.checked(unsafe { jni!(self, FindClass, name.as_ptr()) })
    }

    pub fn define_class(self, name: &CStr, file: &[u8]) -> Result<jclass, String> {
        let (boot_loader, bytes, length) = (ptr::null_mut(), file.as_ptr(), file.len() as jint);
        // SAFETY: the name ends in NUL, and the JVM copies the bytes.
        self.checked(unsafe {
            jni!(self, DefineClass, name.as_ptr(), boot_loader, bytes.cast(), length)
        })
    }

    pub fn method(self, class: jclass, name: &CStr, types: &CStr) -> Result<jmethodID, String> {
        // SAFETY: only this module makes classes, and the texts end in NUL.
        self.checked(unsafe { jni!(self, GetMethodID, class, name.as_ptr(), types.as_ptr()) })
    }

    pub fn static_method(
        self,
        class: jclass,
        name: &CStr,
        types: &CStr,
    ) -> Result<jmethodID, String> {
        // SAFETY: only this module makes classes, and the texts end in NUL.
        self.checked(unsafe { jni!(self, GetStaticMethodID, class, name.as_ptr(), types.as_ptr()) })
    }

    pub fn field(self, class: jclass, name: &CStr, kind: &CStr) -> Result<jfieldID, String> {
        // SAFETY: only this module makes classes, and the texts end in NUL.
        self.checked(unsafe { jni!(self, GetFieldID, class, name.as_ptr(), kind.as_ptr()) })
    }

    /// The object in a static field, as a reference that native methods can use too.
    pub fn static_object(self, class: jclass, name: &CStr, kind: &CStr) -> Result<jobject, String> {
        // SAFETY: only this module makes classes, the texts end in NUL, and the field is the class's.
        unsafe {
            let field = jni!(self, GetStaticFieldID, class, name.as_ptr(), kind.as_ptr());
            let object = jni!(self, GetStaticObjectField, class, self.checked(field)?);
            self.checked(jni!(self, NewGlobalRef, object))
        }
    }

    pub fn string(self, text: &CStr) -> Result<jvalue, String> {
        // SAFETY: the text ends in NUL.
        self.checked(jvalue { l: unsafe { jni!(self, NewStringUTF, text.as_ptr()) } })
    }

    /// # Safety
    ///
    /// The bytes must last for ever, and be writable if Java writes to them.
    pub unsafe fn buffer(self, bytes: NonNull<[u8]>) -> Result<jvalue, String> {
        let (start, length) = (bytes.as_ptr().cast(), bytes.len() as i64);
        // SAFETY: the caller's promise.
        self.checked(jvalue { l: unsafe { jni!(self, NewDirectByteBuffer, start, length) } })
    }

    /// Gives a native method its function, in place of any that it has.
    ///
    /// # Safety
    ///
    /// `function` must have the type that JNI gives such a method.
    pub unsafe fn rebind(
        self,
        class: jclass,
        [name, types]: [&CStr; 2],
        function: *const (),
    ) -> Result<(), String> {
        let method = JNINativeMethod {
            name: name.as_ptr().cast_mut(),
            signature: types.as_ptr().cast_mut(),
            fnPtr: function.cast_mut().cast(),
        };
        // SAFETY: the caller's promise.
        unsafe { jni!(self, RegisterNatives, class, &raw const method, 1) };
        self.checked(())
    }

    /// The value, unless the last call threw.
    fn checked<T>(self, value: T) -> Result<T, String> {
        // SAFETY: the exception is cleared before anything else is called, and `toString` takes
        // nothing and gives a string.
        unsafe {
            let thrown = jni!(self, ExceptionOccurred);
            if thrown.is_null() {
                return Ok(value);
            }
            jni!(self, ExceptionClear);
            let object = self.class(c"java/lang/Object")?;
            let describe = self.method(object, c"toString", c"()Ljava/lang/String;")?;
            let text = self.call_object(thrown, describe)?;
            let text =
                NonNull::new(jni!(self, GetStringUTFChars, text, ptr::null_mut()).cast_mut());
            Err(text.map_or("no memory".into(), |text| {
                CStr::from_ptr(text.as_ptr()).to_string_lossy().into()
            }))
        }
    }
}

/// # Safety
///
/// For each of these, the member must be the object's or the class's, and have the types of the
/// arguments and of the result.
impl Env {
    pub unsafe fn long(self, object: jobject, field: jfieldID) -> i64 {
        // SAFETY: the caller's promise.
        unsafe { jni!(self, GetLongField, object, field) }
    }

    pub unsafe fn set_long(self, object: jobject, field: jfieldID, value: i64) {
        // SAFETY: the caller's promise.
        unsafe { jni!(self, SetLongField, object, field, value) };
    }

    pub unsafe fn call_object(self, object: jobject, method: jmethodID) -> Result<jobject, String> {
        // SAFETY: the caller's promise.
        self.checked(unsafe { jni!(self, CallObjectMethodA, object, method, ptr::null()) })
    }

    pub unsafe fn call_void(
        self,
        object: jobject,
        method: jmethodID,
        arguments: &[jvalue],
    ) -> Result<(), String> {
        // SAFETY: the caller's promise.
        unsafe { jni!(self, CallVoidMethodA, object, method, arguments.as_ptr()) };
        self.checked(())
    }

    pub unsafe fn call_static_void(
        self,
        class: jclass,
        method: jmethodID,
        arguments: &[jvalue],
    ) -> Result<(), String> {
        // SAFETY: the caller's promise.
        unsafe { jni!(self, CallStaticVoidMethodA, class, method, arguments.as_ptr()) };
        self.checked(())
    }

    pub unsafe fn call_static_object(
        self,
        class: jclass,
        method: jmethodID,
        arguments: &[jvalue],
    ) -> Result<jobject, String> {
        // SAFETY: the caller's promise.
        self.checked(unsafe {
            jni!(self, CallStaticObjectMethodA, class, method, arguments.as_ptr())
        })
    }

    /// Gives nothing if the method threw. The JVM is then of no more use.
    pub unsafe fn call_static_long(
        self,
        class: jclass,
        method: jmethodID,
        arguments: &[jvalue],
    ) -> Option<i64> {
        // SAFETY: the caller's promise.
        unsafe {
            let result = jni!(self, CallStaticLongMethodA, class, method, arguments.as_ptr());
            (!jni!(self, ExceptionCheck)).then_some(result)
        }
    }
}
