# `cpack` in the build folder makes a Debian package and a tarball.
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_VENDOR "The rangegen maintainers")
set(CPACK_PACKAGE_CONTACT "The rangegen maintainers")
set(CPACK_PACKAGE_DESCRIPTION
    "The generator, the runtime for NVTX and ROCTx, and a tracer that writes Chrome traces.")
set(CPACK_PACKAGE_FILE_NAME "rangegen-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "/\\.git/" "^${PROJECT_SOURCE_DIR}/build/" "^${PROJECT_BINARY_DIR}/")
include(CPack)
