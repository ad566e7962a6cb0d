BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE journal (
	id INTEGER NOT NULL, 
	at TEXT NOT NULL, 
	author TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	program TEXT NOT NULL, 
	stamp TEXT NOT NULL, 
	changes JSON NOT NULL, 
	counters JSON NOT NULL, 
	undone_by INTEGER, 
	PRIMARY KEY (id)
);
INSERT INTO "journal" VALUES(1,'2027-01-13T10:00','Ольга Смирнова','load','','e630f966df67ccce','[[null,{"id":1,"kind":"место","name":"склад","data":{"values":{},"links":{},"keys":[[["склад"]]]}}],[null,{"id":2,"kind":"место","name":"полка","data":{"values":{},"links":{"внутри":1},"keys":[[["полка","полок","полк"]]]}}]]','{"node":2}',NULL);
INSERT INTO "journal" VALUES(2,'2027-01-13T10:00','Ольга Смирнова','load','','729f063857167476','[[null,{"id":3,"kind":"товар","name":"мука","data":{"values":{"артикул":"007","цена":"49.9"},"links":{},"keys":[[["мука"]],[["007"]]]}}],[null,{"id":4,"kind":"остаток","name":"","data":{"values":{"количество":"10","единица":"кг","минимум":"5"},"links":{"товар":3,"место":1},"keys":[]}}]]','{"node":4}',NULL);
INSERT INTO "journal" VALUES(3,'2027-01-13T10:00','Ольга Смирнова','load','','8848112811b08071','[[null,{"id":5,"kind":"проект","name":"ревизия","data":{"values":{},"links":{},"keys":[[["ревизия"]]]}}],[null,{"id":6,"kind":"человек","name":"Дмитрий Орлов","data":{"values":{},"links":{},"keys":[[["дмитрий","дмитрия"],["орлов","орел"]]]}}],[null,{"id":7,"kind":"задача","name":"проверить склад","data":{"values":{"статус":"открыта","приоритет":"обычный","срок":"2027-01-15","номер":1},"links":{"проект":5,"исполнитель":6},"keys":[[["проверить"],["склад"]]]}}]]','{"node":7,"task":1}',NULL);
INSERT INTO "journal" VALUES(4,'2027-01-13T10:00','Ольга Смирнова','program','About("мука").Add("поставщик","Ромашка")','4afb5c1238fdce85','[[null,{"id":8,"kind":"объект","name":"Ромашка","data":{"values":{},"links":{},"keys":[[["ромашка"]]]}}],[null,{"id":9,"kind":"факт","name":"поставщик","data":{"values":{},"links":{"объект":3,"значение":8},"keys":[[["поставщик"]]]}}]]','{"node":9,"task":1}',NULL);
INSERT INTO "journal" VALUES(5,'2027-01-13T10:00','Ольга Смирнова','program','Stock({"имя":"мука","место":"склад"}).Sell({"количество":"1,5"})','fd13dd468ac202f0','[[{"id":4,"kind":"остаток","name":"","data":{"values":{"количество":"10","единица":"кг","минимум":"5"},"links":{"товар":3,"место":1},"keys":[]}},{"id":4,"kind":"остаток","name":"","data":{"values":{"количество":"8.5","единица":"кг","минимум":"5"},"links":{"товар":3,"место":1},"keys":[]}}]]','{"node":9,"task":1,"movement":1}',NULL);
INSERT INTO "journal" VALUES(6,'2027-01-13T10:00','Ольга Смирнова','program','Stock({"имя":"мука","место":"склад"}).Receive({"количество":"5","годен_до":"2027-03-01"})','a490723bc71539f0','[[{"id":4,"kind":"остаток","name":"","data":{"values":{"количество":"8.5","единица":"кг","минимум":"5"},"links":{"товар":3,"место":1},"keys":[]}},{"id":4,"kind":"остаток","name":"","data":{"values":{"количество":"13.5","единица":"кг","минимум":"5","партии":{"2027-03-01":"5"}},"links":{"товар":3,"место":1},"keys":[]}}]]','{"node":9,"task":1,"movement":2}',NULL);
INSERT INTO "journal" VALUES(7,'2027-01-13T10:00','Ольга Смирнова','program','Stock({"имя":"мука","место":"склад"}).WriteOff({"количество":"1"})','aaecabd5b90a8fc9','[[{"id":4,"kind":"остаток","name":"","data":{"values":{"количество":"13.5","единица":"кг","минимум":"5","партии":{"2027-03-01":"5"}},"links":{"товар":3,"место":1},"keys":[]}},{"id":4,"kind":"остаток","name":"","data":{"values":{"количество":"12.5","единица":"кг","минимум":"5","партии":{"2027-03-01":"4"}},"links":{"товар":3,"место":1},"keys":[]}}]]','{"node":9,"task":1,"movement":3}',8);
INSERT INTO "journal" VALUES(8,'2027-01-13T10:00','Ольга Смирнова','undo','Undo()','4fa809ffde67caa5','[[{"id":4,"kind":"остаток","name":"","data":{"values":{"количество":"12.5","единица":"кг","минимум":"5","партии":{"2027-03-01":"4"}},"links":{"товар":3,"место":1},"keys":[]}},{"id":4,"kind":"остаток","name":"","data":{"values":{"количество":"13.5","единица":"кг","минимум":"5","партии":{"2027-03-01":"5"}},"links":{"товар":3,"место":1},"keys":[]}}]]','{"node":9,"task":1,"movement":3}',NULL);
INSERT INTO "journal" VALUES(9,'2027-01-13T10:00','Ольга Смирнова','program','Stock({"имя":"мука","место":"склад"}).Move({"количество":"2","куда":"полка"})','8b2c1ed700456890','[[null,{"id":10,"kind":"остаток","name":"","data":{"values":{"количество":"2","единица":"кг","партии":{"2027-03-01":"2"}},"links":{"товар":3,"место":2},"keys":[]}}],[{"id":4,"kind":"остаток","name":"","data":{"values":{"количество":"13.5","единица":"кг","минимум":"5","партии":{"2027-03-01":"5"}},"links":{"товар":3,"место":1},"keys":[]}},{"id":4,"kind":"остаток","name":"","data":{"values":{"количество":"11.5","единица":"кг","минимум":"5","партии":{"2027-03-01":"3"}},"links":{"товар":3,"место":1},"keys":[]}}]]','{"node":10,"task":1,"movement":4}',NULL);
CREATE TABLE log (
	id INTEGER NOT NULL, 
	at TEXT NOT NULL, 
	author TEXT NOT NULL, 
	language TEXT NOT NULL, 
	text TEXT NOT NULL, 
	previous TEXT NOT NULL, 
	status TEXT NOT NULL, 
	program TEXT, 
	confidence FLOAT, 
	model TEXT, 
	entry INTEGER, 
	PRIMARY KEY (id)
);
INSERT INTO "log" VALUES(1,'2027-01-13T10:00','Ольга Смирнова','ru','About("мука").Add("поставщик","Ромашка")','','done','About("мука").Add("поставщик","Ромашка")',NULL,NULL,4);
INSERT INTO "log" VALUES(2,'2027-01-13T10:00','Ольга Смирнова','ru','Stock({"имя":"мука","место":"склад"}).Sell({"количество":"1,5"})','fact','done','Stock({"имя":"мука","место":"склад"}).Sell({"количество":"1,5"})',NULL,NULL,5);
INSERT INTO "log" VALUES(3,'2027-01-13T10:00','Ольга Смирнова','ru','Stock({"имя":"мука","место":"склад"}).Receive({"количество":"5","годен_до":"2027-03-01"})','stock.change','done','Stock({"имя":"мука","место":"склад"}).Receive({"количество":"5","годен_до":"2027-03-01"})',NULL,NULL,6);
INSERT INTO "log" VALUES(4,'2027-01-13T10:00','Ольга Смирнова','ru','Stock({"имя":"мука","место":"склад"}).WriteOff({"количество":"1"})','stock.change','done','Stock({"имя":"мука","место":"склад"}).WriteOff({"количество":"1"})',NULL,NULL,7);
INSERT INTO "log" VALUES(5,'2027-01-13T10:00','Ольга Смирнова','ru','Undo()','stock.change','done','Undo()',NULL,NULL,8);
INSERT INTO "log" VALUES(6,'2027-01-13T10:00','Ольга Смирнова','ru','Stock({"имя":"мука","место":"склад"}).Move({"количество":"2","куда":"полка"})','','done','Stock({"имя":"мука","место":"склад"}).Move({"количество":"2","куда":"полка"})',NULL,NULL,9);
INSERT INTO "log" VALUES(7,'2027-01-13T10:00','Ольга Смирнова','ru','Stock({"имя":"мука","место":"склад"}).Sum()','stock.change','answer','Stock({"имя":"мука","место":"склад"}).Sum()',NULL,NULL,NULL);
CREATE TABLE movements (
	number INTEGER NOT NULL, 
	entry INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	at TEXT NOT NULL, 
	author TEXT NOT NULL, 
	goods TEXT NOT NULL, 
	place TEXT NOT NULL, 
	amount TEXT NOT NULL, 
	unit TEXT NOT NULL, 
	goods_id INTEGER NOT NULL, 
	place_id INTEGER NOT NULL, 
	batches JSON NOT NULL, 
	target TEXT, 
	price TEXT, 
	worth TEXT, 
	party TEXT, 
	reason TEXT, 
	target_id INTEGER, 
	party_id INTEGER, 
	cancels INTEGER, 
	PRIMARY KEY (number), 
	FOREIGN KEY(entry) REFERENCES journal (id)
);
INSERT INTO "movements" VALUES(1,5,'продажа','2027-01-13T10:00','Ольга Смирнова','мука','склад','1.5','кг',3,1,'{}',NULL,'49.9','74.85',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "movements" VALUES(2,6,'приход','2027-01-13T10:00','Ольга Смирнова','мука','склад','5','кг',3,1,'{"2027-03-01":"5"}',NULL,'49.9','249.5',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "movements" VALUES(3,7,'списание','2027-01-13T10:00','Ольга Смирнова','мука','склад','1','кг',3,1,'{"2027-03-01":"1"}',NULL,'49.9','49.9',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "movements" VALUES(4,9,'перенос','2027-01-13T10:00','Ольга Смирнова','мука','склад','2','кг',3,1,'{"2027-03-01":"2"}','полка','49.9','99.8',NULL,NULL,2,NULL,NULL);
CREATE TABLE nodes (
	id INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	name TEXT NOT NULL, 
	data JSON NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "nodes" VALUES(1,'место','склад','{"values":{},"links":{},"keys":[[["склад"]]]}');
INSERT INTO "nodes" VALUES(2,'место','полка','{"values":{},"links":{"внутри":1},"keys":[[["полка","полок","полк"]]]}');
INSERT INTO "nodes" VALUES(3,'товар','мука','{"values":{"артикул":"007","цена":"49.9"},"links":{},"keys":[[["мука"]],[["007"]]]}');
INSERT INTO "nodes" VALUES(4,'остаток','','{"values":{"количество":"11.5","единица":"кг","минимум":"5","партии":{"2027-03-01":"3"}},"links":{"товар":3,"место":1},"keys":[]}');
INSERT INTO "nodes" VALUES(5,'проект','ревизия','{"values":{},"links":{},"keys":[[["ревизия"]]]}');
INSERT INTO "nodes" VALUES(6,'человек','Дмитрий Орлов','{"values":{},"links":{},"keys":[[["дмитрий","дмитрия"],["орлов","орел"]]]}');
INSERT INTO "nodes" VALUES(7,'задача','проверить склад','{"values":{"статус":"открыта","приоритет":"обычный","срок":"2027-01-15","номер":1},"links":{"проект":5,"исполнитель":6},"keys":[[["проверить"],["склад"]]]}');
INSERT INTO "nodes" VALUES(8,'объект','Ромашка','{"values":{},"links":{},"keys":[[["ромашка"]]]}');
INSERT INTO "nodes" VALUES(9,'факт','поставщик','{"values":{},"links":{"объект":3,"значение":8},"keys":[[["поставщик"]]]}');
INSERT INTO "nodes" VALUES(10,'остаток','','{"values":{"количество":"2","единица":"кг","партии":{"2027-03-01":"2"}},"links":{"товар":3,"место":2},"keys":[]}');
CREATE INDEX journal_by_author ON journal (author, id);
CREATE INDEX movements_by_time ON movements (at);
CREATE INDEX movements_by_goods ON movements (goods_id, at);
CREATE INDEX movements_by_cancelled ON movements (cancels);
COMMIT;
