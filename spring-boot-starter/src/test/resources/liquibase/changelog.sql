--liquibase formatted sql
--changeset shop:1
CREATE TABLE shop_order (id INT PRIMARY KEY);
