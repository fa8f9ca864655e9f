# `cpack` makes one .deb of all that is installed. dpkg-shlibdeps reads its dependencies from the binaries.

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
if(NOT CPACK_PACKAGE_CONTACT)
    set(CPACK_PACKAGE_CONTACT "The Grapnel developers")
endif()
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
string(CONCAT CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "A C library with the GraphBLAS C API 2.1 that runs on OpenCL devices and on\n"
    "the CPU, its headers, and the grapnel command for graph analytics.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
# A driver is not recommended, since apt would choose one without regard to the GPU.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "opencl-icd, ocl-icd-opencl-dev, libarchive-dev, zlib1g-dev, liblz4-dev, libzstd-dev")
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
