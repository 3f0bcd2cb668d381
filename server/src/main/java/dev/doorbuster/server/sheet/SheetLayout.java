package dev.doorbuster.server.sheet;

import java.util.List;

/**
 * What a kind of import looks for in a file, and how much of it there may be.
 *
 * @param required the columns that make a row the header
 * @param figure the column that holds each row's count
 */
record SheetLayout(
    List<Column> columns,
    List<Column> required,
    Column figure,
    ImportOptions options,
    int mibMax,
    int unpackedMibMax,
    int rowsMax) {}
