# lib/grapnel: a root in which builds that look for GraphBLAS.h and libgraphblas find Grapnel. It is a folder of
# its own so that SuiteSparse can have those names in the same prefix. Its links keep Grapnel's own soname, so a
# program that was linked through them never loads SuiteSparse by mistake.

# The root has the version of the SuiteSparse:GraphBLAS whose interface Grapnel provides.
file(STRINGS ${PROJECT_SOURCE_DIR}/include/GraphBLAS.h interface_lines
    REGEX "define GxB_IMPLEMENTATION_(MAJOR|MINOR|SUB) ")
string(REGEX MATCHALL "[0-9]+" interface_version "${interface_lines}")
list(JOIN interface_version . interface_version)

set(root_dir ${staging_dir}/root)
set(soname libgrapnel.so.${grapnel_soversion})
file(REMOVE_RECURSE ${root_dir})
file(MAKE_DIRECTORY ${root_dir}/lib)
file(CREATE_LINK ../${lib_to_include}/grapnel ${root_dir}/include SYMBOLIC)
file(CREATE_LINK ../../libgrapnel.so.${PROJECT_VERSION} ${root_dir}/lib/libgraphblas.so.${interface_version} SYMBOLIC)
file(CREATE_LINK libgraphblas.so.${interface_version} ${root_dir}/lib/libgraphblas.so SYMBOLIC)
file(CREATE_LINK ../../${soname} ${root_dir}/lib/${soname} SYMBOLIC)

# Without a package here, CMake would prefer one of SuiteSparse's to GraphBLAS_ROOT.
foreach(file GraphBLASConfig.cmake GraphBLASConfigVersion.cmake)
    configure_file(${CMAKE_CURRENT_LIST_DIR}/${file}.in ${root_dir}/lib/cmake/GraphBLAS/${file} @ONLY)
endforeach()
configure_file(${CMAKE_CURRENT_LIST_DIR}/GraphBLAS.pc.in ${root_dir}/lib/pkgconfig/GraphBLAS.pc @ONLY)

install(DIRECTORY ${root_dir}/ DESTINATION ${CMAKE_INSTALL_LIBDIR}/grapnel)
