BEGIN TRANSACTION;
CREATE TABLE "django_migrations" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "app" varchar(255) NOT NULL, "name" varchar(255) NOT NULL, "applied" datetime NOT NULL);
INSERT INTO "django_migrations" VALUES(1,'web','0001_initial','2026-12-31 01:58:33.884654');
INSERT INTO "django_migrations" VALUES(2,'web','0002_format_2','2026-12-31 01:58:34.044946');
INSERT INTO "django_migrations" VALUES(3,'web','0003_receipts','2026-12-31 01:58:34.071160');
INSERT INTO "django_migrations" VALUES(4,'web','0004_pack_copies','2026-12-31 01:58:34.126599');
INSERT INTO "django_migrations" VALUES(5,'web','0005_no_packs_column','2026-12-31 01:58:34.153103');
INSERT INTO "django_migrations" VALUES(6,'web','0006_blobs','2026-12-31 01:58:34.182586');
INSERT INTO "django_migrations" VALUES(7,'web','0007_ping','2026-12-31 01:58:34.208968');
INSERT INTO "django_migrations" VALUES(8,'web','0008_corrections','2026-12-31 01:58:34.281689');
INSERT INTO "django_migrations" VALUES(9,'web','0009_journal','2026-12-31 01:58:34.469138');
INSERT INTO "django_migrations" VALUES(10,'web','0010_evenings','2026-12-31 01:58:34.615236');
INSERT INTO "django_migrations" VALUES(11,'web','0011_seat_requests','2026-12-31 01:58:34.660956');
CREATE TABLE "web_blob" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "digest" varchar(64) NOT NULL, "content" BLOB NOT NULL, "campaign_id" varchar(32) NOT NULL REFERENCES "web_campaign" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_blob" UNIQUE ("digest", "campaign_id"));
INSERT INTO "web_blob" VALUES(1,'33ead9b270754ae42cba23ce62c77d7ccd11e42ee2113eabc0570708de5b0fa1',X'52494646C60000005745425056503820BA0000003011009D012A000100013E61309648A4232221202800800C09696EE176B11EDC000013D807BED9390F7DB2721EFB64E43DF6C9C87BED9390F7DB2721EFB64E43DF6C9C87BED9390F7DB2721EFB64E43DF6C9C87BED9390F7DB2721EFB64E43DF6C9C87BED9390F7DB2721EFB64E43DF6C9C87BED9390F7DB2721EFB64E43DF6C9C87BED9390F7DB2721EFB64E43DF6C9C28000FEFF6846FFFFD8B396C0BC7FFFFDD93FFEE33FFEE33FF7A4F4DA70C08408000000000000000000','243b8d5c3837');
INSERT INTO "web_blob" VALUES(2,'3c2dcb6c2cadd61bfbe7dd8589da226bf42dfcf3f4de3eb9da4a11c8695b00d9',X'FFD8FFE000104A46494600010100000100010000FFDB0043000604040504040605050506060607090E0909080809120D0D0A0E1512161615121414171A211C17181F1914141D271D1F2223252525161C292C28242B21242524FFDB00430106060609080911090911241814182424242424242424242424242424242424242424242424242424242424242424242424242424242424242424242424242424FFC0001108005000A003011100021101031101FFC4001500010100000000000000000000000000000007FFC40014100100000000000000000000000000000000FFC400160101010100000000000000000000000000000507FFC40014110100000000000000000000000000000000FFDA000C03010002110311003F008D37F4B00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000001FFD9','243b8d5c3837');
INSERT INTO "web_blob" VALUES(3,'f073a46b4f6f9dabc96b50393c7de03ab5adba5ee033f2af388c7b42f5936dc3',X'7B227769647468223A3136302C22686569676874223A38302C2274696C6573223A5B5B2233633264636236633263616464363162666265376464383538396461323236626634326466636633663464653365623964613461313163383639356230306439225D5D7D','243b8d5c3837');
INSERT INTO "web_blob" VALUES(4,'d0696e1e3acb1a87312751c88c766a4f7dac84403ed11e86cfccee039cdb9ae8',X'5B5B5B5B32302C305D2C5B32302C31355D5D5D2C5B5D5D','243b8d5c3837');
INSERT INTO "web_blob" VALUES(5,'5fe979afa0d3b79f92b13abe5783b955ec44882165365a5acf9b30ac4ee505c9',X'65463562774D2F41634947646765452F434443417743694C7844436F68346661663374592B50332F4C773831425269632F4A4177425146324F4973416778456346354334675945377241774D4150392B3655303D','243b8d5c3837');
INSERT INTO "web_blob" VALUES(6,'17a0d98814eb4f0b655f7e35fb9d8a585a7ed5d8082b363576e545e08a41f4ef',X'7B227363656E6573223A5B7B226964223A2273663137386432643239633762222C226E616D65223A22496E6E222C226B6570745F77726974696E67223A2237336234623764383565366331623563393863623037646439633438396331383430636338663133393735366434626562336461373461393639356136636633227D5D7D','243b8d5c3837');
INSERT INTO "web_blob" VALUES(7,'73b4b7d85e6c1b5c98cb07dd9c489c1840cc8f139756d4beb3da74a9695a6cf3',X'7B22726561645F616C6F7564223A2241206C6F7720726F6F6D2E222C226E6F746573223A2254686520686F7374206C6965732E227D','243b8d5c3837');
INSERT INTO "web_blob" VALUES(8,'ccba49a47189244f49abcd300a94026666e3e5ca3eb8cf459eb4eeedfd9eaf51',X'FFD8FFE000104A46494600010100000100010000FFDB0043000604040504040605050506060607090E0909080809120D0D0A0E1512161615121414171A211C17181F1914141D271D1F2223252525161C292C28242B21242524FFDB00430106060609080911090911241814182424242424242424242424242424242424242424242424242424242424242424242424242424242424242424242424242424FFC00011080028003C03011100021101031101FFC4001500010100000000000000000000000000000002FFC40014100100000000000000000000000000000000FFC4001501010100000000000000000000000000000007FFC40014110100000000000000000000000000000000FFDA000C03010002110311003F00B4D12000000000000000000000000000000000000000000000000000000000001FFFD9','243b8d5c3837');
INSERT INTO "web_blob" VALUES(9,'8322934beed889db9b1d8c0f9746a5e8f41761a6d75f96de474d537d49c9127c',X'7B227769647468223A36302C22686569676874223A34302C2274696C6573223A5B5B2263636261343961343731383932343466343961626364333030613934303236363636653365356361336562386366343539656234656565646664396561663531225D5D7D','243b8d5c3837');
INSERT INTO "web_blob" VALUES(10,'590c8820456d9a58658512702a9f4bc5e200823626fe85b1638c332e019ce1d5',X'7B227363656E6573223A5B7B226964223A2273663137386432643239633762222C226E616D65223A22496E6E222C2270696374757265223A2238333232393334626565643838396462396231643863306639373436613565386634313736316136643735663936646534373464353337643439633931323763222C226B6570745F77726974696E67223A2237336234623764383565366331623563393863623037646439633438396331383430636338663133393735366434626562336461373461393639356136636633227D5D7D','243b8d5c3837');
CREATE TABLE "web_campaign" ("id" varchar(32) NOT NULL PRIMARY KEY, "name" text NOT NULL, "format" integer NOT NULL, "state" text NOT NULL, "start" text NOT NULL, "played" integer NOT NULL, "shown" integer NOT NULL, "pulse" integer NOT NULL, "join_epoch" integer NOT NULL, "created" datetime NOT NULL, "standing" varchar(16) NOT NULL, "private" text NOT NULL, "start_format" integer NOT NULL, "ping" text DEFAULT '' NOT NULL, "room" varchar(32) DEFAULT '' NOT NULL, "deleted" bigint NULL);
INSERT INTO "web_campaign" VALUES('243b8d5c3837','The crypt',2,'{"scenes":{"kept_list":"590c8820456d9a58658512702a9f4bc5e200823626fe85b1638c332e019ce1d5"},"map":{"name":"Crypt","width_ft":40.0,"height_ft":20.0,"fog":true,"tokens":{"c8e3402d070e1":{"at":[2.5,2.5]},"c6be247b8d19a":{"at":[12.5,7.5],"facing":90.0}},"id":"me65216d2b568","picture":"f073a46b4f6f9dabc96b50393c7de03ab5adba5ee033f2af388c7b42f5936dc3","layout":"d0696e1e3acb1a87312751c88c766a4f7dac84403ed11e86cfccee039cdb9ae8","explored":"5fe979afa0d3b79f92b13abe5783b955ec44882165365a5acf9b30ac4ee505c9"},"characters":[{"name":"Maren","health_pool":40,"skills":{"axes":8,"defense":5},"weapons":[{"name":"Hand axe","group":"axes","damage":5,"place":"hand","id":"g82cd42fd4f64"}],"armor":[{"name":"leather","id":"g8fbac37cc964"}],"purse":"50 drachma","state":{"wounds":7},"id":"c8e3402d070e1","portrait":"33ead9b270754ae42cba23ce62c77d7ccd11e42ee2113eabc0570708de5b0fa1"},{"name":"Tovi","health_pool":40,"skills":{"axes":8,"defense":5},"weapons":[{"name":"Hand axe","group":"axes","damage":5,"place":"hand","id":"g53412c692b38"}],"armor":[{"name":"leather","id":"g1969b8a8dd13"}],"purse":"46 drachma","id":"c6be247b8d19a"}]}','{"characters":[{"name":"Maren","health_pool":40,"skills":{"axes":8,"defense":5},"weapons":[{"name":"Hand axe","group":"axes","damage":5,"place":"hand","id":"g82cd42fd4f64"}],"armor":[{"name":"leather","id":"g8fbac37cc964"}],"purse":"50 drachma","id":"c8e3402d070e1"},{"name":"Tovi","health_pool":40,"skills":{"axes":8,"defense":5},"weapons":[{"name":"Hand axe","group":"axes","damage":5,"place":"hand","id":"g53412c692b38"}],"armor":[{"name":"leather","id":"g1969b8a8dd13"}],"purse":"50 drachma","id":"c6be247b8d19a"}]}',52,48,6,0,'2026-12-31 01:58:45.911329','open','{"c6be247b8d19a":1}',2,'{"id":"c6e0d649","at":[5.0,5.0],"by":"Narrator"}','99173bb7bc81466ff6c2bbb8a0b736e2',NULL);
INSERT INTO "web_campaign" VALUES('bc00e837901a','Put away',2,'{"characters":[{"name":"Ann","id":"ca3d9db3c2955"}]}','{"characters":[{"name":"Ann","id":"ca3d9db3c2955"}]}',0,0,1,0,'2026-12-31 01:58:46.477239','deleted','{}',2,'','',1798682326);
CREATE TABLE "web_halfmade" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "digest" varchar(64) NOT NULL, "form" text NOT NULL, "allowed" text NOT NULL, "campaign_id" varchar(32) NOT NULL REFERENCES "web_campaign" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "web_journalpage" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(32) NOT NULL, "author" varchar(32) NOT NULL, "title" text NOT NULL, "deleted" bool NOT NULL, "open_digest" varchar(64) NOT NULL, "open_pictures" text NOT NULL, "open_words" text NOT NULL, "words" text NOT NULL, "open_links" text NOT NULL, "links" text NOT NULL, "open_text" text NOT NULL, "text" text NOT NULL, "campaign_id" varchar(32) NOT NULL REFERENCES "web_campaign" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_page" UNIQUE ("campaign_id", "key"));
INSERT INTO "web_journalpage" VALUES(1,'pf8fa679e9527','','A letter',0,'3faa4cdf72e28dd8c086dcc21fc8b5f791af49b778273c99a71a83f86004184a','173e45dad0bd111f',' a letter for tovi seal',' a letter for tovi seal narrator it is forged','{"tovi":"c6be247b8d19a"}','{"tovi":"c6be247b8d19a"}','For [[Tovi]].

![A seal](picture:173e45dad0bd111f)','For [[Tovi]].

![A seal](picture:173e45dad0bd111f)

::: narrator
It is forged.
:::','243b8d5c3837');
CREATE TABLE "web_key" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "digest" varchar(64) NOT NULL UNIQUE, "character" text NULL, "seated" bool NOT NULL, "campaign_id" varchar(32) NULL REFERENCES "web_campaign" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "web_key" VALUES(1,'4d34599ec37822708375678eb659300994ecd31f0d517e2fdfc517647431532c',NULL,0,NULL);
INSERT INTO "web_key" VALUES(2,'92ae2cdc58aff067a30bf9ef61924aa67c419fcc9ecab4d76c10924797354fb8',NULL,0,'243b8d5c3837');
INSERT INTO "web_key" VALUES(3,'c425b93bd5ec85293c6a163c02d783cbaec0fdb02cd3cd15932c1566ac4c8490','c8e3402d070e1',0,'243b8d5c3837');
INSERT INTO "web_key" VALUES(4,'47b55e386c33e47f57a6fbb8e2237205058e2e9ae6399919a3f06353dcc309aa','c6be247b8d19a',1,'243b8d5c3837');
INSERT INTO "web_key" VALUES(5,'93aedae02b3ea3de86317ec082580845adcfd59a9586acd798cf7ebccd122bb9',NULL,0,'bc00e837901a');
INSERT INTO "web_key" VALUES(6,'502616f34f9f860d1ae2e1446f7627e734b7f03f750bcbbc36ccca8b41ecfbf6','ca3d9db3c2955',0,'bc00e837901a');
CREATE TABLE "web_logentry" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "number" integer NOT NULL, "shown" integer NULL, "format" integer NOT NULL, "events" text NOT NULL, "sent_as" text NULL, "undoable" integer NOT NULL, "undoes" integer NULL, "undone" bool NOT NULL, "campaign_id" varchar(32) NOT NULL REFERENCES "web_campaign" ("id") DEFERRABLE INITIALLY DEFERRED, "redoes" integer NULL, "struck" bool DEFAULT 0 NOT NULL, "struck_openly" bool DEFAULT 0 NOT NULL, "time" bigint NULL, "kind" varchar(16) NULL, CONSTRAINT "one_entry_a_number" UNIQUE ("campaign_id", "number"), CONSTRAINT "one_entry_a_shown" UNIQUE ("campaign_id", "shown"), CONSTRAINT "one_entry_a_sent_as" UNIQUE ("campaign_id", "sent_as"));
INSERT INTO "web_logentry" VALUES(1,1,1,2,'[{"kind":"acted","do":"portrait","request":{"actor":"c8e3402d070e1","picture":"33ead9b270754ae42cba23ce62c77d7ccd11e42ee2113eabc0570708de5b0fa1"},"salt":"ef8472c77bd4abb3"},{"kind":"said","text":"Maren has a new portrait","public":"Maren has a new portrait"},{"kind":"character","at":0,"before":{"name":"Maren","health_pool":40,"skills":{"axes":8,"defense":5},"weapons":[{"name":"Hand axe","group":"axes","damage":5,"place":"hand","id":"g82cd42fd4f64"}],"armor":[{"name":"leather","id":"g8fbac37cc964"}],"purse":"50 drachma","id":"c8e3402d070e1"},"after":{"name":"Maren","health_pool":40,"skills":{"axes":8,"defense":5},"weapons":[{"name":"Hand axe","group":"axes","damage":5,"place":"hand","id":"g82cd42fd4f64"}],"armor":[{"name":"leather","id":"g8fbac37cc964"}],"purse":"50 drachma","id":"c8e3402d070e1","portrait":"33ead9b270754ae42cba23ce62c77d7ccd11e42ee2113eabc0570708de5b0fa1"}}]',NULL,1,NULL,0,'243b8d5c3837',NULL,0,0,1798682327,NULL);
INSERT INTO "web_logentry" VALUES(2,2,NULL,2,'[{"kind":"acted","do":"add-map","request":{"name":"Crypt","width_ft":40.0,"height_ft":20.0,"fog":true,"walls":[[[20.0,0.0],[20.0,15.0]]],"doors":[],"picture":"f073a46b4f6f9dabc96b50393c7de03ab5adba5ee033f2af388c7b42f5936dc3","show":false},"salt":"157dec1686efe771","careful":true},{"kind":"said","text":"The map Crypt is added","public":null,"facts":{"map":"me65216d2b568"}},{"kind":"other_maps","before":[],"after":[{"name":"Crypt","width_ft":40.0,"height_ft":20.0,"fog":true,"id":"me65216d2b568","picture":"f073a46b4f6f9dabc96b50393c7de03ab5adba5ee033f2af388c7b42f5936dc3","layout":"d0696e1e3acb1a87312751c88c766a4f7dac84403ed11e86cfccee039cdb9ae8"}]}]',NULL,2,NULL,0,'243b8d5c3837',NULL,0,0,1798682327,NULL);
INSERT INTO "web_logentry" VALUES(3,3,2,2,'[{"kind":"acted","do":"show-map","request":{"map":"me65216d2b568"},"salt":"5fd351a5f2ba6e80"},{"kind":"said","text":"The map is now Crypt","public":"The map is now Crypt"},{"kind":"map","before":null,"after":{"name":"Crypt","width_ft":40.0,"height_ft":20.0,"fog":true,"tokens":{"c8e3402d070e1":{"at":[7.5,12.5]},"c6be247b8d19a":{"at":[2.5,12.5]}},"id":"me65216d2b568","picture":"f073a46b4f6f9dabc96b50393c7de03ab5adba5ee033f2af388c7b42f5936dc3","layout":"d0696e1e3acb1a87312751c88c766a4f7dac84403ed11e86cfccee039cdb9ae8","explored":"5fe979afa0d3b79f92b13abe5783b955ec44882165365a5acf9b30ac4ee505c9"}},{"kind":"other_maps","before":[{"name":"Crypt","width_ft":40.0,"height_ft":20.0,"fog":true,"id":"me65216d2b568","picture":"f073a46b4f6f9dabc96b50393c7de03ab5adba5ee033f2af388c7b42f5936dc3","layout":"d0696e1e3acb1a87312751c88c766a4f7dac84403ed11e86cfccee039cdb9ae8"}],"after":[]}]',NULL,3,NULL,0,'243b8d5c3837',NULL,0,0,1798682327,NULL);
INSERT INTO "web_logentry" VALUES(4,4,3,2,'[{"kind":"acted","do":"place","request":{"target":"c8e3402d070e1","at":[2.5,2.5]},"salt":"06b5df51b436b45f"},{"kind":"said","text":"Maren: placed on the map","public":"Maren: placed on the map"},{"kind":"map","before":{"name":"Crypt","width_ft":40.0,"height_ft":20.0,"fog":true,"tokens":{"c8e3402d070e1":{"at":[7.5,12.5]},"c6be247b8d19a":{"at":[2.5,12.5]}},"id":"me65216d2b568","picture":"f073a46b4f6f9dabc96b50393c7de03ab5adba5ee033f2af388c7b42f5936dc3","layout":"d0696e1e3acb1a87312751c88c766a4f7dac84403ed11e86cfccee039cdb9ae8","explored":"5fe979afa0d3b79f92b13abe5783b955ec44882165365a5acf9b30ac4ee505c9"},"after":{"name":"Crypt","width_ft":40.0,"height_ft":20.0,"fog":true,"tokens":{"c8e3402d070e1":{"at":[2.5,2.5]},"c6be247b8d19a":{"at":[2.5,12.5]}},"id":"me65216d2b568","picture":"f073a46b4f6f9dabc96b50393c7de03ab5adba5ee033f2af388c7b42f5936dc3","layout":"d0696e1e3acb1a87312751c88c766a4f7dac84403ed11e86cfccee039cdb9ae8","explored":"5fe979afa0d3b79f92b13abe5783b955ec44882165365a5acf9b30ac4ee505c9"}}]',NULL,4,NULL,0,'243b8d5c3837',NULL,0,0,1798682327,NULL);
INSERT INTO "web_logentry" VALUES(5,5,4,2,'[{"kind":"acted","do":"place","request":{"target":"c6be247b8d19a","at":[7.5,7.5]},"salt":"05b23f851f3ddfe2"},{"kind":"said","text":"Tovi: placed on the map","public":"Tovi: placed on the map"},{"kind":"map","before":{"name":"Crypt","width_ft":40.0,"height_ft":20.0,"fog":true,"tokens":{"c8e3402d070e1":{"at":[2.5,2.5]},"c6be247b8d19a":{"at":[2.5,12.5]}},"id":"me65216d2b568","picture":"f073a46b4f6f9dabc96b50393c7de03ab5adba5ee033f2af388c7b42f5936dc3","layout":"d0696e1e3acb1a87312751c88c766a4f7dac84403ed11e86cfccee039cdb9ae8","explored":"5fe979afa0d3b79f92b13abe5783b955ec44882165365a5acf9b30ac4ee505c9"},"after":{"name":"Crypt","width_ft":40.0,"height_ft":20.0,"fog":true,"tokens":{"c8e3402d070e1":{"at":[2.5,2.5]},"c6be247b8d19a":{"at":[7.5,7.5]}},"id":"me65216d2b568","picture":"f073a46b4f6f9dabc96b50393c7de03ab5adba5ee033f2af388c7b42f5936dc3","layout":"d0696e1e3acb1a87312751c88c766a4f7dac84403ed11e86cfccee039cdb9ae8","explored":"5fe979afa0d3b79f92b13abe5783b955ec44882165365a5acf9b30ac4ee505c9"}}]',NULL,5,NULL,0,'243b8d5c3837',NULL,0,0,1798682327,NULL);
INSERT INTO "web_logentry" VALUES(6,6,5,2,'[{"kind":"acted","do":"move","player":"Tovi","seat":"c6be247b8d19a","request":{"actor":"c6be247b8d19a","to":[12.5,7.5]},"salt":"990aa7168bf3d2a1"},{"kind":"said","text":"Tovi moves 5 ft","public":"Tovi moves 5 ft","facts":{"feet":5,"at":[12.5,7.5]}},{"kind":"map","before":{"name":"Crypt","width_ft":40.0,"height_ft":20.0,"fog":true,"tokens":{"c8e3402d070e1":{"at":[2.5,2.5]},"c6be247b8d19a":{"at":[7.5,7.5]}},"id":"me65216d2b568","picture":"f073a46b4f6f9dabc96b50393c7de03ab5adba5ee033f2af388c7b42f5936dc3","layout":"d0696e1e3acb1a87312751c88c766a4f7dac84403ed11e86cfccee039cdb9ae8","explored":"5fe979afa0d3b79f92b13abe5783b955ec44882165365a5acf9b30ac4ee505c9"},"after":{"name":"Crypt","width_ft":40.0,"height_ft":20.0,"fog":true,"tokens":{"c8e3402d070e1":{"at":[2.5,2.5]},"c6be247b8d19a":{"at":[12.5,7.5],"facing":90.0}},"id":"me65216d2b568","picture":"f073a46b4f6f9dabc96b50393c7de03ab5adba5ee033f2af388c7b42f5936dc3","layout":"d0696e1e3acb1a87312751c88c766a4f7dac84403ed11e86cfccee039cdb9ae8","explored":"5fe979afa0d3b79f92b13abe5783b955ec44882165365a5acf9b30ac4ee505c9"}}]',NULL,6,NULL,0,'243b8d5c3837',NULL,0,0,1798682327,NULL);
INSERT INTO "web_logentry" VALUES(7,7,NULL,2,'[{"kind":"acted","do":"add-scene","request":{"name":"Inn","read_aloud":"A low room.","notes":"The host lies."},"salt":"8c51e1e8de1a40a9"},{"kind":"said","text":"The scene Inn is added","public":null,"facts":{"scene_id":"sf178d2d29c7b"}},{"kind":"scenes","before":{},"after":{"kept_list":"17a0d98814eb4f0b655f7e35fb9d8a585a7ed5d8082b363576e545e08a41f4ef"}}]',NULL,7,NULL,0,'243b8d5c3837',NULL,0,0,1798682327,NULL);
INSERT INTO "web_logentry" VALUES(8,8,NULL,2,'[{"kind":"acted","do":"edit-scene","request":{"scene":"sf178d2d29c7b","picture":"8322934beed889db9b1d8c0f9746a5e8f41761a6d75f96de474d537d49c9127c"},"salt":"da492405619bafc5","careful":true},{"kind":"said","text":"The scene Inn: its picture changed","public":null},{"kind":"scenes","before":{"kept_list":"17a0d98814eb4f0b655f7e35fb9d8a585a7ed5d8082b363576e545e08a41f4ef"},"after":{"kept_list":"590c8820456d9a58658512702a9f4bc5e200823626fe85b1638c332e019ce1d5"}}]',NULL,8,NULL,0,'243b8d5c3837',NULL,0,0,1798682328,NULL);
INSERT INTO "web_logentry" VALUES(9,9,6,2,'[{"kind":"acted","do":"damage","request":{"id":"fall","target":"c8e3402d070e1","amount":5},"salt":"3f1ef4246abcf460"},{"kind":"said","text":"Maren takes 5 damage","public":"Maren takes 5 damage","terms":{"terms":[{"label":"Narrator''s call","value":5,"origin":"table"}]}},{"kind":"said","text":"","public":"","facts":{"damage":5}},{"kind":"state","at":0,"before":{},"after":{"wounds":5}}]','[null,"fall"]',9,NULL,0,'243b8d5c3837',NULL,1,1,1798682328,NULL);
INSERT INTO "web_logentry" VALUES(10,10,7,2,'[{"kind":"acted","do":"amend","request":{"of":9,"set":{"amount":7}}},{"kind":"amended","of":9,"since":9,"instead":[[9,{"do":"damage","request":{"id":"fall","target":"c8e3402d070e1","amount":7},"salt":"3f1ef4246abcf460"}]],"narrator":{"struck":[9],"retold":[9]},"players":{"struck":[9],"retold":[9]}},{"kind":"said","text":"Corrected: Maren takes 5 damage","public":"Corrected: Maren takes 5 damage","heading":true},{"kind":"said","text":"Maren takes 7 damage","public":"Maren takes 7 damage","terms":{"terms":[{"label":"Narrator''s call","value":7,"origin":"table"}]}},{"kind":"said","text":"","public":"","facts":{"damage":7}},{"kind":"state","at":0,"before":{"wounds":5},"after":{"wounds":7}}]',NULL,10,NULL,0,'243b8d5c3837',NULL,0,0,1798682328,'amend');
INSERT INTO "web_logentry" VALUES(11,11,8,2,'[{"kind":"acted","do":"pay","request":{"actor":"c6be247b8d19a","amount":"4 drachma"},"salt":"4a78a0533c9a4b6a"},{"kind":"said","text":"Tovi pays 4 drachma","public":"Tovi pays 4 drachma"},{"kind":"character","at":1,"before":{"name":"Tovi","health_pool":40,"skills":{"axes":8,"defense":5},"weapons":[{"name":"Hand axe","group":"axes","damage":5,"place":"hand","id":"g53412c692b38"}],"armor":[{"name":"leather","id":"g1969b8a8dd13"}],"purse":"50 drachma","id":"c6be247b8d19a"},"after":{"name":"Tovi","health_pool":40,"skills":{"axes":8,"defense":5},"weapons":[{"name":"Hand axe","group":"axes","damage":5,"place":"hand","id":"g53412c692b38"}],"armor":[{"name":"leather","id":"g1969b8a8dd13"}],"purse":"46 drachma","id":"c6be247b8d19a"}}]',NULL,11,NULL,0,'243b8d5c3837',NULL,0,0,1798682328,NULL);
INSERT INTO "web_logentry" VALUES(12,12,9,2,'[{"kind":"undone","changes":[{"kind":"character","at":1,"before":{"name":"Tovi","health_pool":40,"skills":{"axes":8,"defense":5},"weapons":[{"name":"Hand axe","group":"axes","damage":5,"place":"hand","id":"g53412c692b38"}],"armor":[{"name":"leather","id":"g1969b8a8dd13"}],"purse":"46 drachma","id":"c6be247b8d19a"},"after":{"name":"Tovi","health_pool":40,"skills":{"axes":8,"defense":5},"weapons":[{"name":"Hand axe","group":"axes","damage":5,"place":"hand","id":"g53412c692b38"}],"armor":[{"name":"leather","id":"g1969b8a8dd13"}],"purse":"50 drachma","id":"c6be247b8d19a"}}],"text":"Undone: Tovi pays 4 drachma","public":"Undone: Tovi pays 4 drachma"}]',NULL,10,11,0,'243b8d5c3837',NULL,0,0,1798682328,NULL);
INSERT INTO "web_logentry" VALUES(13,13,10,2,'[{"kind":"redone","changes":[{"kind":"character","at":1,"before":{"name":"Tovi","health_pool":40,"skills":{"axes":8,"defense":5},"weapons":[{"name":"Hand axe","group":"axes","damage":5,"place":"hand","id":"g53412c692b38"}],"armor":[{"name":"leather","id":"g1969b8a8dd13"}],"purse":"50 drachma","id":"c6be247b8d19a"},"after":{"name":"Tovi","health_pool":40,"skills":{"axes":8,"defense":5},"weapons":[{"name":"Hand axe","group":"axes","damage":5,"place":"hand","id":"g53412c692b38"}],"armor":[{"name":"leather","id":"g1969b8a8dd13"}],"purse":"46 drachma","id":"c6be247b8d19a"}}],"text":"Redone: Tovi pays 4 drachma","public":"Redone: Tovi pays 4 drachma"}]',NULL,11,NULL,0,'243b8d5c3837',11,0,0,1798682328,NULL);
INSERT INTO "web_logentry" VALUES(14,14,NULL,2,'[{"kind":"acted","do":"note","request":{"to":["c6be247b8d19a"],"text":"The key is under the lantern"},"salt":"45d683d6f81999a0"},{"kind":"said","text":"The Narrator whispers to Tovi: The key is under the lantern","public":"The Narrator whispers to Tovi: The key is under the lantern","audience":["c6be247b8d19a"]}]',NULL,14,NULL,0,'243b8d5c3837',NULL,0,0,1798682328,NULL);
INSERT INTO "web_logentry" VALUES(15,15,11,2,'[{"kind":"acted","do":"end-evening","request":{"title":"Down the stairs","recap":""},"salt":"6ae7c41e4a3374ba"},{"kind":"said","text":"The evening ends: Down the stairs","public":"The evening ends: Down the stairs","facts":{"evening":"Down the stairs"}}]',NULL,15,NULL,0,'243b8d5c3837',NULL,0,0,1798682328,'end-evening');
INSERT INTO "web_logentry" VALUES(16,16,12,2,'[{"kind":"acted","do":"note","request":{"text":"Dawn"},"salt":"5d45473afba31961","careful":true},{"kind":"said","text":"Dawn","public":"Dawn"}]',NULL,16,NULL,0,'243b8d5c3837',NULL,0,0,1798682328,NULL);
INSERT INTO "web_logentry" VALUES(17,17,13,2,'[{"kind":"acted","do":"note","request":{"text":"Step 16"},"salt":"5a6dd2dbd8cc6bf8"},{"kind":"said","text":"Step 16","public":"Step 16"}]',NULL,17,NULL,0,'243b8d5c3837',NULL,0,0,1798682328,NULL);
INSERT INTO "web_logentry" VALUES(18,18,14,2,'[{"kind":"acted","do":"note","request":{"text":"Step 17"},"salt":"22ce111ac4fac286"},{"kind":"said","text":"Step 17","public":"Step 17"}]',NULL,18,NULL,0,'243b8d5c3837',NULL,0,0,1798682329,NULL);
INSERT INTO "web_logentry" VALUES(19,19,15,2,'[{"kind":"acted","do":"note","request":{"text":"Step 18"},"salt":"835081e935c60613"},{"kind":"said","text":"Step 18","public":"Step 18"}]',NULL,19,NULL,0,'243b8d5c3837',NULL,0,0,1798682329,NULL);
INSERT INTO "web_logentry" VALUES(20,20,16,2,'[{"kind":"acted","do":"note","request":{"text":"Step 19"},"salt":"f32234639c08854c"},{"kind":"said","text":"Step 19","public":"Step 19"}]',NULL,20,NULL,0,'243b8d5c3837',NULL,0,0,1798682329,NULL);
INSERT INTO "web_logentry" VALUES(21,21,17,2,'[{"kind":"acted","do":"note","request":{"text":"Step 20"},"salt":"b9e3f91e589a5bfe"},{"kind":"said","text":"Step 20","public":"Step 20"}]',NULL,21,NULL,0,'243b8d5c3837',NULL,0,0,1798682329,NULL);
INSERT INTO "web_logentry" VALUES(22,22,18,2,'[{"kind":"acted","do":"note","request":{"text":"Step 21"},"salt":"34aba67129ae13a1"},{"kind":"said","text":"Step 21","public":"Step 21"}]',NULL,22,NULL,0,'243b8d5c3837',NULL,0,0,1798682329,NULL);
INSERT INTO "web_logentry" VALUES(23,23,19,2,'[{"kind":"acted","do":"note","request":{"text":"Step 22"},"salt":"eff171fa0209d579"},{"kind":"said","text":"Step 22","public":"Step 22"}]',NULL,23,NULL,0,'243b8d5c3837',NULL,0,0,1798682329,NULL);
INSERT INTO "web_logentry" VALUES(24,24,20,2,'[{"kind":"acted","do":"note","request":{"text":"Step 23"},"salt":"b358e084933e7d99"},{"kind":"said","text":"Step 23","public":"Step 23"}]',NULL,24,NULL,0,'243b8d5c3837',NULL,0,0,1798682329,NULL);
INSERT INTO "web_logentry" VALUES(25,25,21,2,'[{"kind":"acted","do":"note","request":{"text":"Step 24"},"salt":"a54d1ef3eceb01a2"},{"kind":"said","text":"Step 24","public":"Step 24"}]',NULL,25,NULL,0,'243b8d5c3837',NULL,0,0,1798682329,NULL);
INSERT INTO "web_logentry" VALUES(26,26,22,2,'[{"kind":"acted","do":"note","request":{"text":"Step 25"},"salt":"514cdb3cb12fd854"},{"kind":"said","text":"Step 25","public":"Step 25"}]',NULL,26,NULL,0,'243b8d5c3837',NULL,0,0,1798682330,NULL);
INSERT INTO "web_logentry" VALUES(27,27,23,2,'[{"kind":"acted","do":"note","request":{"text":"Step 26"},"salt":"ee5d772e278fd6a7"},{"kind":"said","text":"Step 26","public":"Step 26"}]',NULL,27,NULL,0,'243b8d5c3837',NULL,0,0,1798682330,NULL);
INSERT INTO "web_logentry" VALUES(28,28,24,2,'[{"kind":"acted","do":"note","request":{"text":"Step 27"},"salt":"7ee005cb8a5677ee"},{"kind":"said","text":"Step 27","public":"Step 27"}]',NULL,28,NULL,0,'243b8d5c3837',NULL,0,0,1798682330,NULL);
INSERT INTO "web_logentry" VALUES(29,29,25,2,'[{"kind":"acted","do":"note","request":{"text":"Step 28"},"salt":"6da338f87df97430"},{"kind":"said","text":"Step 28","public":"Step 28"}]',NULL,29,NULL,0,'243b8d5c3837',NULL,0,0,1798682330,NULL);
INSERT INTO "web_logentry" VALUES(30,30,26,2,'[{"kind":"acted","do":"note","request":{"text":"Step 29"},"salt":"d29a239f219eb708"},{"kind":"said","text":"Step 29","public":"Step 29"}]',NULL,30,NULL,0,'243b8d5c3837',NULL,0,0,1798682330,NULL);
INSERT INTO "web_logentry" VALUES(31,31,27,2,'[{"kind":"acted","do":"note","request":{"text":"Step 30"},"salt":"de05ff05a9121a95"},{"kind":"said","text":"Step 30","public":"Step 30"}]',NULL,31,NULL,0,'243b8d5c3837',NULL,0,0,1798682330,NULL);
INSERT INTO "web_logentry" VALUES(32,32,28,2,'[{"kind":"acted","do":"note","request":{"text":"Step 31"},"salt":"3992500d72824135"},{"kind":"said","text":"Step 31","public":"Step 31"}]',NULL,32,NULL,0,'243b8d5c3837',NULL,0,0,1798682330,NULL);
INSERT INTO "web_logentry" VALUES(33,33,29,2,'[{"kind":"acted","do":"note","request":{"text":"Step 32"},"salt":"87cba3b5ec8dc93d"},{"kind":"said","text":"Step 32","public":"Step 32"}]',NULL,33,NULL,0,'243b8d5c3837',NULL,0,0,1798682331,NULL);
INSERT INTO "web_logentry" VALUES(34,34,30,2,'[{"kind":"acted","do":"note","request":{"text":"Step 33"},"salt":"c6eb6b59cd788679"},{"kind":"said","text":"Step 33","public":"Step 33"}]',NULL,34,NULL,0,'243b8d5c3837',NULL,0,0,1798682331,NULL);
INSERT INTO "web_logentry" VALUES(35,35,31,2,'[{"kind":"acted","do":"note","request":{"text":"Step 34"},"salt":"4e60cbc2130951ba"},{"kind":"said","text":"Step 34","public":"Step 34"}]',NULL,35,NULL,0,'243b8d5c3837',NULL,0,0,1798682331,NULL);
INSERT INTO "web_logentry" VALUES(36,36,32,2,'[{"kind":"acted","do":"note","request":{"text":"Step 35"},"salt":"a90a71118869b25e"},{"kind":"said","text":"Step 35","public":"Step 35"}]',NULL,36,NULL,0,'243b8d5c3837',NULL,0,0,1798682331,NULL);
INSERT INTO "web_logentry" VALUES(37,37,33,2,'[{"kind":"acted","do":"note","request":{"text":"Step 36"},"salt":"223d5594d2cdb153"},{"kind":"said","text":"Step 36","public":"Step 36"}]',NULL,37,NULL,0,'243b8d5c3837',NULL,0,0,1798682331,NULL);
INSERT INTO "web_logentry" VALUES(38,38,34,2,'[{"kind":"acted","do":"note","request":{"text":"Step 37"},"salt":"a6a55155d36a0d25"},{"kind":"said","text":"Step 37","public":"Step 37"}]',NULL,38,NULL,0,'243b8d5c3837',NULL,0,0,1798682331,NULL);
INSERT INTO "web_logentry" VALUES(39,39,35,2,'[{"kind":"acted","do":"note","request":{"text":"Step 38"},"salt":"0b337195b0995300"},{"kind":"said","text":"Step 38","public":"Step 38"}]',NULL,39,NULL,0,'243b8d5c3837',NULL,0,0,1798682332,NULL);
INSERT INTO "web_logentry" VALUES(40,40,36,2,'[{"kind":"acted","do":"note","request":{"text":"Step 39"},"salt":"3fec80baaf4020df"},{"kind":"said","text":"Step 39","public":"Step 39"}]',NULL,40,NULL,0,'243b8d5c3837',NULL,0,0,1798682332,NULL);
INSERT INTO "web_logentry" VALUES(41,41,37,2,'[{"kind":"acted","do":"note","request":{"text":"Step 40"},"salt":"1e456318ebd025c3"},{"kind":"said","text":"Step 40","public":"Step 40"}]',NULL,41,NULL,0,'243b8d5c3837',NULL,0,0,1798682332,NULL);
INSERT INTO "web_logentry" VALUES(42,42,38,2,'[{"kind":"acted","do":"note","request":{"text":"Step 41"},"salt":"77fc67f56c34a1bc"},{"kind":"said","text":"Step 41","public":"Step 41"}]',NULL,42,NULL,0,'243b8d5c3837',NULL,0,0,1798682332,NULL);
INSERT INTO "web_logentry" VALUES(43,43,39,2,'[{"kind":"acted","do":"note","request":{"text":"Step 42"},"salt":"3b465bcdff2a2952"},{"kind":"said","text":"Step 42","public":"Step 42"}]',NULL,43,NULL,0,'243b8d5c3837',NULL,0,0,1798682332,NULL);
INSERT INTO "web_logentry" VALUES(44,44,40,2,'[{"kind":"acted","do":"note","request":{"text":"Step 43"},"salt":"3514f373a31f76a9"},{"kind":"said","text":"Step 43","public":"Step 43"}]',NULL,44,NULL,0,'243b8d5c3837',NULL,0,0,1798682332,NULL);
INSERT INTO "web_logentry" VALUES(45,45,41,2,'[{"kind":"acted","do":"note","request":{"text":"Step 44"},"salt":"78101d504c8c175d"},{"kind":"said","text":"Step 44","public":"Step 44"}]',NULL,45,NULL,0,'243b8d5c3837',NULL,0,0,1798682333,NULL);
INSERT INTO "web_logentry" VALUES(46,46,42,2,'[{"kind":"acted","do":"note","request":{"text":"Step 45"},"salt":"7ca96a9b42fd1752"},{"kind":"said","text":"Step 45","public":"Step 45"}]',NULL,46,NULL,0,'243b8d5c3837',NULL,0,0,1798682333,NULL);
INSERT INTO "web_logentry" VALUES(47,47,43,2,'[{"kind":"acted","do":"note","request":{"text":"Step 46"},"salt":"e5e05dbcc938ea97"},{"kind":"said","text":"Step 46","public":"Step 46"}]',NULL,47,NULL,0,'243b8d5c3837',NULL,0,0,1798682333,NULL);
INSERT INTO "web_logentry" VALUES(48,48,44,2,'[{"kind":"acted","do":"note","request":{"text":"Step 47"},"salt":"e40436a1762ba5df"},{"kind":"said","text":"Step 47","public":"Step 47"}]',NULL,48,NULL,0,'243b8d5c3837',NULL,0,0,1798682333,NULL);
INSERT INTO "web_logentry" VALUES(49,49,45,2,'[{"kind":"acted","do":"note","request":{"text":"Step 48"},"salt":"f3616c9afd68eaf8"},{"kind":"said","text":"Step 48","public":"Step 48"}]',NULL,49,NULL,0,'243b8d5c3837',NULL,0,0,1798682333,NULL);
INSERT INTO "web_logentry" VALUES(50,50,46,2,'[{"kind":"acted","do":"note","request":{"text":"Step 49"},"salt":"8bb26df37c66f60c"},{"kind":"said","text":"Step 49","public":"Step 49"}]',NULL,50,NULL,0,'243b8d5c3837',NULL,0,0,1798682333,NULL);
INSERT INTO "web_logentry" VALUES(51,51,47,2,'[{"kind":"acted","do":"note","request":{"text":"Step 50"},"salt":"ed6c2e1a9dd5c9cf"},{"kind":"said","text":"Step 50","public":"Step 50"}]',NULL,51,NULL,0,'243b8d5c3837',NULL,0,0,1798682334,NULL);
INSERT INTO "web_logentry" VALUES(52,52,48,2,'[{"kind":"acted","do":"note","request":{"text":"Step 51"},"salt":"e40e17a7911f89f4"},{"kind":"said","text":"Step 51","public":"Step 51"}]',NULL,52,NULL,0,'243b8d5c3837',NULL,0,0,1798682334,NULL);
CREATE TABLE "web_logwords" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "reader" varchar(32) NOT NULL, "up_to" integer NOT NULL, "lines" text NOT NULL, "campaign_id" varchar(32) NOT NULL REFERENCES "web_campaign" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_run" UNIQUE ("campaign_id", "reader", "up_to"));
INSERT INTO "web_logwords" VALUES(1,'',50,'1 maren has a new portrait
2 the map crypt is added secret
3 the map is now crypt
4 maren placed on the map
5 tovi placed on the map
6 tovi moves 5 ft
7 the scene inn is added secret
8 the scene inn its picture changed secret
9 maren takes 5 damage
10 corrected maren takes 5 damage 7
11 tovi pays 4 drachma
12 undone tovi pays 4 drachma
13 redone tovi pays 4 drachma
14 the narrator whispers to tovi key is under lantern private
15 the evening ends down stairs
16 dawn
17 step 16
18 step 17
19 step 18
20 step 19
21 step 20
22 step 21
23 step 22
24 step 23
25 step 24
26 step 25
27 step 26
28 step 27
29 step 28
30 step 29
31 step 30
32 step 31
33 step 32
34 step 33
35 step 34
36 step 35
37 step 36
38 step 37
39 step 38
40 step 39
41 step 40
42 step 41
43 step 42
44 step 43
45 step 44
46 step 45
47 step 46
48 step 47
49 step 48
50 step 49','243b8d5c3837');
INSERT INTO "web_logwords" VALUES(2,'onlooker',50,'1 maren has a new portrait
3 the map is now crypt
4 maren placed on the map
5 tovi placed on the map
6 tovi moves 5 ft
9 maren takes 5 damage
10 corrected maren takes 5 damage 7
11 tovi pays 4 drachma
12 undone tovi pays 4 drachma
13 redone tovi pays 4 drachma
15 the evening ends down stairs
16 dawn
17 step 16
18 step 17
19 step 18
20 step 19
21 step 20
22 step 21
23 step 22
24 step 23
25 step 24
26 step 25
27 step 26
28 step 27
29 step 28
30 step 29
31 step 30
32 step 31
33 step 32
34 step 33
35 step 34
36 step 35
37 step 36
38 step 37
39 step 38
40 step 39
41 step 40
42 step 41
43 step 42
44 step 43
45 step 44
46 step 45
47 step 46
48 step 47
49 step 48
50 step 49','243b8d5c3837');
INSERT INTO "web_logwords" VALUES(3,'c6be247b8d19a',50,'14 the narrator whispers to tovi key is under lantern private','243b8d5c3837');
CREATE TABLE "web_packcopy" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "digest" varchar(64) NOT NULL, "content" text NOT NULL, "campaign_id" varchar(32) NOT NULL REFERENCES "web_campaign" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_copy" UNIQUE ("campaign_id", "digest"));
CREATE TABLE "web_pagepicture" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(32) NOT NULL, "author" varchar(32) NOT NULL, "content" BLOB NOT NULL, "campaign_id" varchar(32) NOT NULL REFERENCES "web_campaign" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_page_picture" UNIQUE ("campaign_id", "key"));
INSERT INTO "web_pagepicture" VALUES(1,'173e45dad0bd111f','',X'5249464650000000574542505650382044000000F003009D012A3C0028003E613095482423222122A800800C096700D4F6807E0000151A631C3E0CC0009BFFFCFCCEEDC5FD56FFFEBD1FCF47F3D1FE78858E585010000000','243b8d5c3837');
CREATE TABLE "web_privateentry" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "seat" varchar(32) NOT NULL, "number" integer NOT NULL, "shown" integer NOT NULL, "count" integer NOT NULL, "campaign_id" varchar(32) NOT NULL REFERENCES "web_campaign" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_private_entry" UNIQUE ("campaign_id", "seat", "shown"));
INSERT INTO "web_privateentry" VALUES(1,'c6be247b8d19a',14,11,1,'243b8d5c3837');
CREATE TABLE "web_receipt" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(64) NOT NULL UNIQUE, "request" varchar(64) NOT NULL, "reply" text NOT NULL, "created" datetime NOT NULL, "table" text DEFAULT '' NOT NULL);
INSERT INTO "web_receipt" VALUES(1,'e5e8d6d9b6bd3c78453c95f12d5d5aab807d5465a3b675d8b7d29e2ed3eac0fe','20f814d40189ab074eeed6072a993e2efb3c8a4a5dc15e9f602b3c981ca340c9','[{"HX-Trigger": "played", "Soterion-Told": "Dawn"}, []]','2026-12-31 01:58:48.827119','243b8d5c3837');
INSERT INTO "web_receipt" VALUES(2,'3e5e2ec4333380cbfba6873cd62b7529d111fa8a60cf6639bcd57f97539c7642','76fa4fdb0336141cda6519af6c01d3c3cf56349df38fbf03575c9844cab2f64b','[{"Location": "/join/243b8d5c3837/c632f769dd6ca83c2b40f2422f29/"}, ["soterion-play-243b8d5c3837.0da24ab1"]]','2026-12-31 01:58:54.525295','243b8d5c3837');
CREATE TABLE "web_seatrequest" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "campaign_id" varchar(32) NOT NULL REFERENCES "web_campaign" ("id") DEFERRABLE INITIALLY DEFERRED, "character" text NOT NULL, "digest" varchar(64) NOT NULL UNIQUE, "number" integer NOT NULL, "expires" bigint NOT NULL, "refused" bool NOT NULL);
INSERT INTO "web_seatrequest" VALUES(1,'243b8d5c3837','c6be247b8d19a','98d35bffcf530937a023a5703e3ab230607b9bd84e2ee996ea01d70e3f9bd99d',694,1798682934,0);
CREATE TABLE "web_showing" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "seat" varchar(32) NOT NULL, "time" bigint NOT NULL, "page_id" bigint NOT NULL REFERENCES "web_journalpage" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_showing" UNIQUE ("page_id", "seat"));
INSERT INTO "web_showing" VALUES(1,'c6be247b8d19a',1798682328727,1);
CREATE INDEX "web_halfmade_campaign_id_81c7b497" ON "web_halfmade" ("campaign_id");
CREATE INDEX "web_key_campaign_id_a67ecf2d" ON "web_key" ("campaign_id");
CREATE INDEX "web_blob_campaign_id_09d652b4" ON "web_blob" ("campaign_id");
CREATE INDEX "by_kind" ON "web_logentry" ("campaign_id", "kind", "number") WHERE "kind" IS NOT NULL;
CREATE INDEX "web_seatrequest_campaign_id_798204f7" ON "web_seatrequest" ("campaign_id");
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('django_migrations',11);
INSERT INTO "sqlite_sequence" VALUES('web_logentry',52);
INSERT INTO "sqlite_sequence" VALUES('web_journalpage',1);
INSERT INTO "sqlite_sequence" VALUES('web_logwords',3);
INSERT INTO "sqlite_sequence" VALUES('web_pagepicture',1);
INSERT INTO "sqlite_sequence" VALUES('web_showing',1);
INSERT INTO "sqlite_sequence" VALUES('web_receipt',2);
INSERT INTO "sqlite_sequence" VALUES('web_key',6);
INSERT INTO "sqlite_sequence" VALUES('web_blob',10);
INSERT INTO "sqlite_sequence" VALUES('web_privateentry',1);
INSERT INTO "sqlite_sequence" VALUES('web_seatrequest',1);
COMMIT;
