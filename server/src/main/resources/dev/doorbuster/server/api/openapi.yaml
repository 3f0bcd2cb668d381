openapi: 3.1.0
info:
  title: Doorbuster
  version: 0.3.0
  summary: Flash sales, prize draws and rate limits that never oversell.
  description: |
    The shop's back end calls this API and vouches for `user`; buyers' browsers never call it.
    Unknown and duplicate fields in a request are refused. Answers may gain fields, codes and
    event types, and clients must tolerate those. A change that an earlier call had already made
    is answered with the header `Doorbuster-Repeated: true`. Every answer has an `X-Request-Id`:
    the caller's own, or else a new one.

    Each operation's `x-role` names the least role that it needs: `viewer`, `support`, `app` or
    `admin`. A key of any role whose `can` has the operation's `x-right` may call it too.
    A key with `campaigns` gets 403 for other campaigns, and for all that belongs to none.
  license: {name: Apache-2.0, identifier: Apache-2.0}
servers:
  - url: /
security:
  - token: []
tags:
  - {name: campaigns, description: 'Sales and draws, their items and their stock'}
  - {name: claims, description: Units granted to users}
  - {name: entries, description: Waiting lists and raffles}
  - {name: draws, description: 'Spins, chances and the proof'}
  - {name: rooms, description: Waiting rooms}
  - {name: events, description: The feed of changes and its subscriptions}
  - {name: limits, description: Rate limits}
  - {name: keys, description: 'Keys for people and programs, and the log'}
  - {name: node, description: Health and metrics}

paths:
  /v1/campaigns:
    get:
      operationId: listCampaigns
      tags: [campaigns]
      summary: List campaigns by id
      x-role: viewer
      parameters:
        - {name: state, in: query, schema: {$ref: '#/components/schemas/CampaignState'}}
        - {name: liveFirst, in: query, description: Lists ended campaigns last., schema: {type: boolean, default: false}}
        - {$ref: '#/components/parameters/After'}
        - {$ref: '#/components/parameters/Limit'}
      responses:
        '200':
          description: A page
          content:
            application/json: {schema: {$ref: '#/components/schemas/CampaignPage'}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
  /v1/campaigns/{id}:
    parameters:
      - {$ref: '#/components/parameters/CampaignId'}
    put:
      operationId: createCampaign
      tags: [campaigns]
      summary: Create a campaign
      x-role: admin
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: '#/components/schemas/NewCampaign'}}
      responses:
        '200':
          description: A repeat of the original request
          content:
            application/json: {schema: {$ref: '#/components/schemas/Campaign'}}
        '201':
          description: Created
          content:
            application/json: {schema: {$ref: '#/components/schemas/Campaign'}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '409':
          $ref: '#/components/responses/Conflict'
          description: '`already_exists`'
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
    get:
      operationId: getCampaign
      tags: [campaigns]
      summary: Read a campaign, fresh from the ledger
      x-role: viewer
      responses:
        '200':
          description: The campaign
          content:
            application/json: {schema: {$ref: '#/components/schemas/Campaign'}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '410': {$ref: '#/components/responses/Gone'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
    patch:
      operationId: editCampaign
      tags: [campaigns]
      summary: Edit settings
      description: >-
        A merge patch, in which null clears a setting. Counts are never touched. Warning: an
        `endsAt` in the past ends the campaign at once, and that cannot be undone.
      x-role: admin
      requestBody:
        required: true
        content:
          application/merge-patch+json: {schema: {$ref: '#/components/schemas/CampaignPatch'}}
          application/json: {schema: {$ref: '#/components/schemas/CampaignPatch'}}
      responses:
        '200':
          description: The campaign
          content:
            application/json: {schema: {$ref: '#/components/schemas/Campaign'}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          $ref: '#/components/responses/Conflict'
          description: '`stale`, `ended`, `odds_fixed`, `not_paused`, `in_use`'
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
    delete:
      operationId: deleteCampaign
      tags: [campaigns]
      summary: Erase an ended campaign
      x-role: admin
      requestBody:
        content:
          application/json: {schema: {$ref: '#/components/schemas/Note'}}
      responses:
        '204':
          description: Erased; its id answers 410 from now on
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          $ref: '#/components/responses/Conflict'
          description: '`not_ended`, `in_use`'
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
  /v1/campaigns/{id}/availability:
    parameters:
      - {$ref: '#/components/parameters/CampaignId'}
    get:
      operationId: getAvailability
      tags: [campaigns]
      summary: Read state and counts for a storefront
      x-role: viewer
      parameters:
        - name: items
          in: query
          description: >-
            Up to 200 ids, with commas between or in a parameter each; an id with a comma needs its
            own. Those that the campaign lacks are left out.
          schema: {type: array, items: {type: string}}
        - {name: If-None-Match, in: header, schema: {type: string}}
      responses:
        '200':
          description: At most a second old
          headers:
            Cache-Control: {$ref: '#/components/headers/Cache-Control'}
            ETag: {$ref: '#/components/headers/ETag'}
          content:
            application/json: {schema: {$ref: '#/components/schemas/Availability'}}
        '304':
          description: Nothing but `now` has changed
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '410': {$ref: '#/components/responses/Gone'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
  /v1/campaigns/{id}/pause:
    parameters:
      - {$ref: '#/components/parameters/CampaignId'}
    post:
      operationId: pauseCampaign
      tags: [campaigns]
      summary: Pause, so that nothing is granted after the answer
      x-role: admin
      requestBody:
        content:
          application/json: {schema: {$ref: '#/components/schemas/Note'}}
      responses:
        '200':
          description: The campaign
          content:
            application/json: {schema: {$ref: '#/components/schemas/Campaign'}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          $ref: '#/components/responses/Conflict'
          description: '`ended`'
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
  /v1/campaigns/{id}/resume:
    parameters:
      - {$ref: '#/components/parameters/CampaignId'}
    post:
      operationId: resumeCampaign
      tags: [campaigns]
      summary: Undo a pause
      x-role: admin
      requestBody:
        content:
          application/json: {schema: {$ref: '#/components/schemas/Note'}}
      responses:
        '200':
          description: The campaign
          content:
            application/json: {schema: {$ref: '#/components/schemas/Campaign'}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          $ref: '#/components/responses/Conflict'
          description: '`ended`; `in_use` for a draw that has lost commits'
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
  /v1/campaigns/{id}/reinstate:
    parameters:
      - {$ref: '#/components/parameters/CampaignId'}
    post:
      operationId: reinstateCampaign
      tags: [campaigns]
      summary: Make the claims and entries again that were kept from lost commits
      description: It can be repeated, and takes longer with more rows.
      x-role: admin
      requestBody:
        content:
          application/json: {schema: {$ref: '#/components/schemas/Note'}}
      responses:
        '200':
          description: What became of them
          content:
            application/json: {schema: {$ref: '#/components/schemas/Reinstated'}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
  /v1/campaigns/{id}/end:
    parameters:
      - {$ref: '#/components/parameters/CampaignId'}
    post:
      operationId: endCampaign
      tags: [campaigns]
      summary: End for good
      x-role: admin
      requestBody:
        content:
          application/json: {schema: {$ref: '#/components/schemas/Ending'}}
      responses:
        '200':
          description: The campaign
          content:
            application/json: {schema: {$ref: '#/components/schemas/Campaign'}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          $ref: '#/components/responses/Conflict'
          description: '`in_use`'
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
  /v1/campaigns/{id}/items:
    parameters:
      - {$ref: '#/components/parameters/CampaignId'}
    post:
      operationId: addItems
      tags: [campaigns]
      summary: Add items, all or none
      x-role: admin
      parameters:
        - {name: dryRun, in: query, schema: {type: boolean, default: false}}
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: '#/components/schemas/NewItems'}}
      responses:
        '200':
          description: The same items are there already
          content:
            application/json: {schema: {$ref: '#/components/schemas/Items'}}
        '201':
          description: Added
          content:
            application/json: {schema: {$ref: '#/components/schemas/Items'}}
        '204':
          description: A dry run found nothing wrong
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          $ref: '#/components/responses/Conflict'
          description: '`already_exists`, `ended`, `not_paused`, `odds_fixed`'
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
  /v1/campaigns/{id}/items/{item}:
    parameters:
      - {$ref: '#/components/parameters/CampaignId'}
      - {$ref: '#/components/parameters/ItemId'}
    put:
      operationId: addItem
      tags: [campaigns]
      summary: Add an item
      x-role: admin
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: '#/components/schemas/NewItem'}}
      responses:
        '200':
          description: The same item is there already
          content:
            application/json: {schema: {$ref: '#/components/schemas/Item'}}
        '201':
          description: Added
          content:
            application/json: {schema: {$ref: '#/components/schemas/Item'}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          $ref: '#/components/responses/Conflict'
          description: '`already_exists`, `ended`, `not_paused`, `odds_fixed`'
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
    patch:
      operationId: editItem
      tags: [campaigns]
      summary: Edit an item, but never its stock
      x-role: admin
      requestBody:
        required: true
        content:
          application/merge-patch+json: {schema: {$ref: '#/components/schemas/ItemPatch'}}
          application/json: {schema: {$ref: '#/components/schemas/ItemPatch'}}
      responses:
        '200':
          description: The item
          content:
            application/json: {schema: {$ref: '#/components/schemas/Item'}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          $ref: '#/components/responses/Conflict'
          description: '`ended`, `odds_fixed`, `not_paused`, `in_use`'
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
    delete:
      operationId: removeItem
      tags: [campaigns]
      summary: Remove an item that never had a claim or an entry
      x-role: admin
      requestBody:
        content:
          application/json: {schema: {$ref: '#/components/schemas/Note'}}
      responses:
        '204':
          description: Removed
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          $ref: '#/components/responses/Conflict'
          description: '`in_use`, `ended`, `not_paused`, `odds_fixed`'
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
  /v1/campaigns/{id}/items/{item}/adjustments:
    parameters:
      - {$ref: '#/components/parameters/CampaignId'}
      - {$ref: '#/components/parameters/ItemId'}
    post:
      operationId: adjustStock
      tags: [campaigns]
      summary: Change stock, by a delta or by compare-and-set
      x-role: admin
      x-right: adjust
      parameters:
        - {$ref: '#/components/parameters/IdempotencyKey'}
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: '#/components/schemas/NewAdjustment'}}
      responses:
        '200':
          description: A repeat
          content:
            application/json: {schema: {$ref: '#/components/schemas/Adjustment'}}
        '201':
          description: Adjusted
          content:
            application/json: {schema: {$ref: '#/components/schemas/Adjustment'}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          $ref: '#/components/responses/Conflict'
          description: '`below_committed`, `stock_changed`, `not_paused`, `ended`'
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/KeyReused'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
  /v1/campaigns/{id}/adjustments:
    parameters:
      - {$ref: '#/components/parameters/CampaignId'}
    post:
      operationId: adjustManyItems
      tags: [campaigns]
      summary: Change the stock of up to 1,000 items, all or none
      x-role: admin
      x-right: adjust
      parameters:
        - {$ref: '#/components/parameters/IdempotencyKey'}
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: '#/components/schemas/NewAdjustments'}}
      responses:
        '200':
          description: A repeat
          content:
            application/json: {schema: {$ref: '#/components/schemas/StockLevels'}}
        '201':
          description: Adjusted
          content:
            application/json: {schema: {$ref: '#/components/schemas/StockLevels'}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          $ref: '#/components/responses/Conflict'
          description: '`below_committed`, `stock_changed`, `not_paused`, `ended`'
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/KeyReused'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
  /v1/campaigns/{id}/items/{item}/codes:
    parameters:
      - {$ref: '#/components/parameters/CampaignId'}
      - {$ref: '#/components/parameters/ItemId'}
    post:
      operationId: addCodes
      tags: [campaigns]
      summary: Put codes on sale, all or none
      description: >-
        The body is JSON, or a text, CSV or xlsx file with one code a row: up to a million codes, in 64 MiB.
        The query is only for a file. There is no 5 s deadline.
      x-role: admin
      parameters:
        - {$ref: '#/components/parameters/IdempotencyKey'}
        - {name: reason, in: query, schema: {$ref: '#/components/schemas/Reason'}}
        - {name: actor, in: query, schema: {$ref: '#/components/schemas/Text'}}
        - {name: codeColumn, in: query, description: 'The title of that column, or `none` for whole lines.', schema: {type: string}}
        - {name: header, in: query, description: Whether the first row is a title., schema: {type: boolean}}
        - {$ref: '#/components/parameters/Encoding'}
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: '#/components/schemas/NewCodes'}}
          text/plain: {}
          text/csv: {}
          application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}
      responses:
        '200':
          description: A repeat
          content:
            application/json: {schema: {$ref: '#/components/schemas/CodeCounts'}}
        '201':
          description: Loaded
          content:
            application/json: {schema: {$ref: '#/components/schemas/CodeCounts'}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          $ref: '#/components/responses/Conflict'
          description: '`not_paused`, `ended`'
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/KeyReused'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
  /v1/campaigns/{id}/items/{item}/codes/withdraw:
    parameters:
      - {$ref: '#/components/parameters/CampaignId'}
      - {$ref: '#/components/parameters/ItemId'}
    post:
      operationId: withdrawCodes
      tags: [campaigns]
      summary: Take back unused codes, as far as no hold needs them
      x-role: admin
      parameters:
        - {$ref: '#/components/parameters/IdempotencyKey'}
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: '#/components/schemas/CodeWithdrawal'}}
      responses:
        '200':
          description: A repeat
          content:
            application/json: {schema: {$ref: '#/components/schemas/Codes'}}
        '201':
          description: The codes that were taken
          content:
            application/json: {schema: {$ref: '#/components/schemas/Codes'}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          $ref: '#/components/responses/Conflict'
          description: '`not_paused`'
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/KeyReused'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
  /v1/campaigns/{id}/items/import:
    parameters:
      - {$ref: '#/components/parameters/CampaignId'}
    post:
      operationId: importItems
      tags: [campaigns]
      summary: Add the items in a spreadsheet, all or none
      description: >-
        The body is the file itself, of up to 10 MiB. Its format is told from its content. A refusal
        lists every open question and the first 20 bad rows in `detail`, a line each.
      x-role: admin
      parameters:
        - {name: dryRun, in: query, schema: {type: boolean, default: false}}
        - {name: reason, in: query, schema: {$ref: '#/components/schemas/Reason'}}
        - {name: actor, in: query, schema: {$ref: '#/components/schemas/Text'}}
        - {name: idColumn, in: query, description: 'The title of the column of ids.', schema: {type: string}}
        - {name: stockColumn, in: query, description: 'The title of the column of stock.', schema: {type: string}}
        - {name: nameColumn, in: query, description: 'The title of the column of names, or `none`.', schema: {type: string}}
        - {name: userLimitColumn, in: query, description: 'The title of the column of limits, or `none`.', schema: {type: string}}
        - {name: probabilityColumn, in: query, description: 'The title of the column of odds, or `none`.', schema: {type: string}}
        - {name: tagsColumn, in: query, description: 'The title of the column of tags, or `none`.', schema: {type: string}}
        - {name: startsAtColumn, in: query, description: 'The title of the column of starts, or `none`.', schema: {type: string}}
        - {name: endsAtColumn, in: query, description: 'The title of the column of ends, or `none`.', schema: {type: string}}
        - {name: releaseUnitsColumn, in: query, description: 'The title of that column, or `none`.', schema: {type: string}}
        - {name: releaseEveryColumn, in: query, description: 'The title of that column, or `none`.', schema: {type: string}}
        - {name: releaseFromColumn, in: query, description: 'The title of that column, or `none`.', schema: {type: string}}
        - {name: releaseSecretColumn, in: query, description: 'The title of that column, or `none`.', schema: {type: string}}
        - {name: stockUnit, in: query, description: 'What its figures are multiplied by, such as 12 or 0.01.', schema: {type: string}}
        - {name: userLimitUnit, in: query, description: 'What its figures are multiplied by, such as 12 or 0.01.', schema: {type: string}}
        - {name: probabilityUnit, in: query, description: 'What its figures are multiplied by, such as 12 or 0.01.', schema: {type: string}}
        - {name: releaseUnitsUnit, in: query, description: 'What its figures are multiplied by, such as 12 or 0.01.', schema: {type: string}}
        - {$ref: '#/components/parameters/Encoding'}
        - {$ref: '#/components/parameters/DateOrder'}
        - {$ref: '#/components/parameters/FileTimeZone'}
        - {$ref: '#/components/parameters/LastRow'}
        - {name: skipBlankStock, in: query, description: Leaves out rows with no stock figure., schema: {type: boolean}}
      requestBody:
        required: true
        content:
          text/csv: {}
          application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}
      responses:
        '200':
          description: 'The file''s items'
          content:
            application/json: {schema: {$ref: '#/components/schemas/Import'}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          $ref: '#/components/responses/Conflict'
          description: '`already_exists`, `ended`, `not_paused`, `odds_fixed`'
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
  /v1/campaigns/{id}/report:
    parameters:
      - {$ref: '#/components/parameters/CampaignId'}
    get:
      operationId: getReport
      tags: [campaigns]
      summary: Report how the campaign has gone
      description: The same from any node. Only `items` is paged.
      x-role: viewer
      parameters:
        - {$ref: '#/components/parameters/After'}
        - {$ref: '#/components/parameters/Limit'}
      responses:
        '200':
          description: The report
          content:
            application/json: {schema: {$ref: '#/components/schemas/Report'}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '410': {$ref: '#/components/responses/Gone'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
  /v1/campaigns/{id}/timeline:
    parameters:
      - {$ref: '#/components/parameters/CampaignId'}
    get:
      operationId: getTimeline
      tags: [campaigns]
      summary: Read grants, refusals and stock between two times
      description: By the second for up to ten minutes, and else by the minute, the hour, the day or 30 days.
      x-role: viewer
      parameters:
        - {name: from, in: query, required: true, description: 'With no offset, in the campaign''s zone.', schema: {type: string}}
        - {name: to, in: query, required: true, schema: {type: string}}
      responses:
        '200':
          description: The points, as far as the campaign has come
          content:
            application/json: {schema: {$ref: '#/components/schemas/Timeline'}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '410': {$ref: '#/components/responses/Gone'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
  /v1/campaigns/{id}/audit:
    parameters:
      - {$ref: '#/components/parameters/CampaignId'}
    get:
      operationId: auditCampaign
      tags: [campaigns]
      summary: Recount the ledger from its claims
      x-role: viewer
      responses:
        '200':
          description: 'The recount, balanced or not'
          content:
            application/json: {schema: {$ref: '#/components/schemas/Audit'}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '410': {$ref: '#/components/responses/Gone'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
  /v1/campaigns/{id}/room:
    parameters:
      - {$ref: '#/components/parameters/CampaignId'}
    get:
      operationId: getRoom
      tags: [rooms]
      summary: See how the waiting room stands
      x-role: viewer
      responses:
        '200':
          description: Over all nodes
          content:
            application/json: {schema: {$ref: '#/components/schemas/RoomStatus'}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '410': {$ref: '#/components/responses/Gone'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
  /v1/campaigns/{id}/room/key:
    parameters:
      - {$ref: '#/components/parameters/CampaignId'}
    get:
      operationId: getRoomKey
      tags: [rooms]
      summary: Read the key of the waiting room's passes, which is logged
      x-role: admin
      responses:
        '200':
          description: The key
          content:
            application/json: {schema: {$ref: '#/components/schemas/RoomKey'}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '410': {$ref: '#/components/responses/Gone'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
  /v1/campaigns/{id}/claims:
    parameters:
      - {$ref: '#/components/parameters/CampaignId'}
    post:
      operationId: claim
      tags: [claims]
      summary: Claim units
      description: >-
        The first that applies wins: bad input, a repeat, the state of the campaign, the limit of
        the user, stock. 429 and 503 decide nothing. The body is at most 4 KiB.
      x-role: app
      parameters:
        - {$ref: '#/components/parameters/IdempotencyKey'}
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: '#/components/schemas/NewClaim'}}
      responses:
        '200':
          description: 'A repeat: the claim as it now stands, so read its state'
          content:
            application/json: {schema: {$ref: '#/components/schemas/Claim'}}
        '201':
          description: Granted and committed
          content:
            application/json: {schema: {$ref: '#/components/schemas/Claim'}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          $ref: '#/components/responses/Conflict'
          description: '`not_started`, `paused`, `ended`, `pass_required`, `user_limit`, `sold_out`'
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/KeyReused'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
    get:
      operationId: listClaims
      tags: [claims]
      summary: List claims, oldest first
      x-role: viewer
      parameters:
        - {$ref: '#/components/parameters/User'}
        - {$ref: '#/components/parameters/Key'}
        - {$ref: '#/components/parameters/Reference'}
        - {name: order, in: query, description: 'A key, a reference, or the id of a claim or a basket.', schema: {$ref: '#/components/schemas/Text'}}
        - {name: item, in: query, schema: {$ref: '#/components/schemas/ItemId'}}
        - {name: state, in: query, schema: {$ref: '#/components/schemas/ClaimState'}}
        - {$ref: '#/components/parameters/After'}
        - {$ref: '#/components/parameters/Limit'}
      responses:
        '200':
          description: A page
          content:
            application/json: {schema: {$ref: '#/components/schemas/ClaimPage'}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '410': {$ref: '#/components/responses/Gone'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
  /v1/campaigns/{id}/claims/{claim}:
    parameters:
      - {$ref: '#/components/parameters/CampaignId'}
      - {$ref: '#/components/parameters/ClaimId'}
    get:
      operationId: getClaim
      tags: [claims]
      summary: Read a claim
      x-role: viewer
      responses:
        '200':
          description: The claim
          content:
            application/json: {schema: {$ref: '#/components/schemas/Claim'}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '410': {$ref: '#/components/responses/Gone'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
  /v1/campaigns/{id}/claims/{claim}/confirm:
    parameters:
      - {$ref: '#/components/parameters/CampaignId'}
      - {$ref: '#/components/parameters/ClaimId'}
    post:
      operationId: confirmClaim
      tags: [claims]
      summary: Turn a hold into a sale
      x-role: app
      requestBody:
        content:
          application/json: {schema: {$ref: '#/components/schemas/Confirmation'}}
      responses:
        '200':
          description: 'Confirmed, now or earlier'
          content:
            application/json: {schema: {$ref: '#/components/schemas/Claim'}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          $ref: '#/components/responses/Conflict'
          description: '`hold_expired`, `basket_changed`, `claim_cancelled`; with `ifAvailable` also `paused`, which is not final'
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
  /v1/campaigns/{id}/claims/{claim}/cancel:
    parameters:
      - {$ref: '#/components/parameters/CampaignId'}
      - {$ref: '#/components/parameters/ClaimId'}
    post:
      operationId: cancelClaim
      tags: [claims]
      summary: Give the units back
      x-role: support
      requestBody:
        content:
          application/json: {schema: {$ref: '#/components/schemas/Cancellation'}}
      responses:
        '200':
          description: 'Cancelled, now or earlier'
          content:
            application/json: {schema: {$ref: '#/components/schemas/Claim'}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          $ref: '#/components/responses/Conflict'
          description: '`claim_confirmed`'
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
  /v1/campaigns/{id}/claims/import:
    parameters:
      - {$ref: '#/components/parameters/CampaignId'}
    post:
      operationId: importClaims
      tags: [claims]
      summary: Add claims from before Doorbuster
      description: >-
        The body is CSV, xlsx or JSON Lines with an export's columns, of up to 64 MiB; `user`, `item` and
        `key` are required. A bad row, or one that would pass the stock, refuses the file before anything
        is written. Known rows are passed over, so one that was cut off can be sent again. There is no
        5 s deadline.
      x-role: admin
      parameters:
        - {name: dryRun, in: query, schema: {type: boolean, default: false}}
        - {name: reason, in: query, schema: {$ref: '#/components/schemas/Reason'}}
        - {name: actor, in: query, schema: {$ref: '#/components/schemas/Text'}}
        - {name: userColumn, in: query, description: 'The title of that column.', schema: {type: string}}
        - {name: itemColumn, in: query, description: 'The title of that column.', schema: {type: string}}
        - {name: keyColumn, in: query, description: 'The title of that column.', schema: {type: string}}
        - {name: quantityColumn, in: query, description: 'The title of that column.', schema: {type: string}}
        - {name: stateColumn, in: query, description: 'The title of that column.', schema: {type: string}}
        - {name: refundedColumn, in: query, description: 'The title of that column.', schema: {type: string}}
        - {name: referenceColumn, in: query, description: 'The title of that column.', schema: {type: string}}
        - {name: createdAtColumn, in: query, description: 'The title of that column.', schema: {type: string}}
        - {name: expiresAtColumn, in: query, description: 'The title of that column.', schema: {type: string}}
        - {name: basketColumn, in: query, description: 'The title of that column, or `none`.', schema: {type: string}}
        - {name: cancelledAtColumn, in: query, description: 'The title of that column, or `none`.', schema: {type: string}}
        - {name: quantityUnit, in: query, description: 'What its figures are multiplied by, such as 12 or 0.01.', schema: {type: string}}
        - {name: refundedUnit, in: query, description: 'What its figures are multiplied by, such as 12 or 0.01.', schema: {type: string}}
        - {name: states, in: query, description: 'What words for states mean: `open=held,done=confirmed`.', schema: {type: string}}
        - {$ref: '#/components/parameters/Encoding'}
        - {$ref: '#/components/parameters/DateOrder'}
        - {$ref: '#/components/parameters/FileTimeZone'}
        - {$ref: '#/components/parameters/LastRow'}
      requestBody:
        required: true
        content:
          text/csv: {}
          application/x-ndjson: {}
          application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}
      responses:
        '200':
          description: How many claims were new
          content:
            application/json: {schema: {$ref: '#/components/schemas/ClaimImport'}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          $ref: '#/components/responses/Conflict'
          description: '`already_exists`, `ended`, `sold_out`'
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
  /v1/campaigns/{id}/export:
    parameters:
      - {$ref: '#/components/parameters/CampaignId'}
    get:
      operationId: exportClaims
      tags: [claims]
      summary: Download claims or entries
      x-role: admin
      x-right: export
      parameters:
        - {name: format, in: query, schema: {type: string, enum: [csv, xlsx, jsonl], default: csv}}
        - {name: codes, in: query, description: 'Adds the codes of claims. Only for `app` and `admin`.', schema: {type: boolean, default: false}}
        - {name: of, in: query, description: 'The claims, or the entries of a waiting list or a raffle.', schema: {type: string, enum: [claims, entries], default: claims}}
        - {name: user, in: query, schema: {$ref: '#/components/schemas/Text'}}
        - {name: key, in: query, schema: {type: string}}
        - {name: item, in: query, schema: {type: string}}
        - {name: state, in: query, schema: {type: string, enum: [held, confirmed, cancelled, expired, waiting, served, withdrawn, skipped, lapsed]}}
      responses:
        '200':
          description: The file. A failure midway cuts the connection.
          content:
            text/csv: {}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}
            application/x-ndjson: {}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '410': {$ref: '#/components/responses/Gone'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
  /v1/campaigns/{id}/claims/{claim}/extend:
    parameters:
      - {$ref: '#/components/parameters/CampaignId'}
      - {$ref: '#/components/parameters/ClaimId'}
    post:
      operationId: extendClaim
      tags: [claims]
      summary: Make a hold last longer
      description: >-
        On a line of a basket, it extends the basket.
      x-role: support
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: '#/components/schemas/Extension'}}
      responses:
        '200':
          description: The claim
          content:
            application/json: {schema: {$ref: '#/components/schemas/Claim'}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          $ref: '#/components/responses/Conflict'
          description: '`hold_expired`, `claim_cancelled`, `claim_confirmed`'
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
  /v1/campaigns/{id}/claims/{claim}/refunds:
    parameters:
      - {$ref: '#/components/parameters/CampaignId'}
      - {$ref: '#/components/parameters/ClaimId'}
    post:
      operationId: refundUnits
      tags: [claims]
      summary: Refund some units of a confirmed claim
      x-role: support
      parameters:
        - {$ref: '#/components/parameters/IdempotencyKey'}
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: '#/components/schemas/NewRefund'}}
      responses:
        '200':
          description: A repeat
          content:
            application/json: {schema: {$ref: '#/components/schemas/Claim'}}
        '201':
          description: Refunded; the last unit cancels the claim
          content:
            application/json: {schema: {$ref: '#/components/schemas/Claim'}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          $ref: '#/components/responses/Conflict'
          description: '`not_confirmed`, `over_refund`'
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/KeyReused'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
  /v1/campaigns/{id}/baskets:
    parameters:
      - {$ref: '#/components/parameters/CampaignId'}
    post:
      operationId: claimBasket
      tags: [claims]
      summary: Claim several items, all or none
      description: >-
        A refusal has the first code that applies, and `lines`. Baskets, claims and entries share
        one scope of keys. The body is at most 32 KiB.
      x-role: app
      parameters:
        - {$ref: '#/components/parameters/IdempotencyKey'}
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: '#/components/schemas/NewBasket'}}
      responses:
        '200':
          description: 'A repeat: the basket as it now stands, so read its state'
          content:
            application/json: {schema: {$ref: '#/components/schemas/Basket'}}
        '201':
          description: Granted and committed
          content:
            application/json: {schema: {$ref: '#/components/schemas/Basket'}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          $ref: '#/components/responses/Conflict'
          description: '`not_started`, `paused`, `ended`, `pass_required`, `user_limit`, `sold_out`'
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/KeyReused'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
  /v1/campaigns/{id}/baskets/{basket}:
    parameters:
      - {$ref: '#/components/parameters/CampaignId'}
      - {$ref: '#/components/parameters/BasketId'}
    get:
      operationId: getBasket
      tags: [claims]
      summary: Read a basket
      x-role: viewer
      responses:
        '200':
          description: The basket
          content:
            application/json: {schema: {$ref: '#/components/schemas/Basket'}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '410': {$ref: '#/components/responses/Gone'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
    patch:
      operationId: changeBasket
      tags: [claims]
      summary: Change a held basket, all or none
      description: >-
        `lines` is the whole cart as it should now be. A refusal leaves the basket as it was, and its
        `available` counts the units that could be added. The hold does not grow. The body is at most 32 KiB.
      x-role: app
      parameters:
        - {$ref: '#/components/parameters/IdempotencyKey'}
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: '#/components/schemas/BasketChange'}}
      responses:
        '200':
          description: 'The basket as it now stands, with the lines that were taken out as cancelled'
          content:
            application/json: {schema: {$ref: '#/components/schemas/Basket'}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          $ref: '#/components/responses/Conflict'
          description: '`hold_expired`, `claim_cancelled`, `claim_confirmed`, `not_started`, `paused`, `ended`, `user_limit`, `sold_out`'
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/KeyReused'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
  /v1/campaigns/{id}/baskets/{basket}/confirm:
    parameters:
      - {$ref: '#/components/parameters/CampaignId'}
      - {$ref: '#/components/parameters/BasketId'}
    post:
      operationId: confirmBasket
      tags: [claims]
      summary: Confirm every line that is not cancelled
      x-role: app
      requestBody:
        content:
          application/json: {schema: {$ref: '#/components/schemas/Confirmation'}}
      responses:
        '200':
          description: 'Confirmed, now or earlier'
          content:
            application/json: {schema: {$ref: '#/components/schemas/Basket'}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          $ref: '#/components/responses/Conflict'
          description: '`hold_expired`, `basket_changed`, `claim_cancelled`; with `ifAvailable` also `paused`, which is not final'
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
  /v1/campaigns/{id}/baskets/{basket}/cancel:
    parameters:
      - {$ref: '#/components/parameters/CampaignId'}
      - {$ref: '#/components/parameters/BasketId'}
    post:
      operationId: cancelBasket
      tags: [claims]
      summary: Cancel every line
      x-role: support
      requestBody:
        content:
          application/json: {schema: {$ref: '#/components/schemas/Cancellation'}}
      responses:
        '200':
          description: 'Cancelled, now or earlier'
          content:
            application/json: {schema: {$ref: '#/components/schemas/Basket'}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          $ref: '#/components/responses/Conflict'
          description: '`claim_confirmed`, `claim_cancelled`'
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
  /v1/campaigns/{id}/baskets/{basket}/extend:
    parameters:
      - {$ref: '#/components/parameters/CampaignId'}
      - {$ref: '#/components/parameters/BasketId'}
    post:
      operationId: extendBasket
      tags: [claims]
      summary: Make the holds of a basket last longer
      x-role: support
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: '#/components/schemas/Extension'}}
      responses:
        '200':
          description: The basket
          content:
            application/json: {schema: {$ref: '#/components/schemas/Basket'}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          $ref: '#/components/responses/Conflict'
          description: '`hold_expired`, `claim_cancelled`, `claim_confirmed`'
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
  /v1/users/{user}:
    parameters:
      - {name: user, in: path, required: true, description: Percent-encoded., schema: {$ref: '#/components/schemas/Text'}}
    get:
      operationId: findUser
      tags: [claims]
      summary: Read one user's claims, draws and entries in all campaigns
      x-role: viewer
      parameters:
        - {$ref: '#/components/parameters/After'}
        - {$ref: '#/components/parameters/Limit'}
      responses:
        '200':
          description: 'A page, which can be empty and still have a next one'
          content:
            application/json: {schema: {$ref: '#/components/schemas/UserPage'}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
  /v1/campaigns/{id}/entries:
    parameters:
      - {$ref: '#/components/parameters/CampaignId'}
    post:
      operationId: enter
      tags: [entries]
      summary: Join the waiting list or the raffle
      x-role: app
      parameters:
        - {$ref: '#/components/parameters/IdempotencyKey'}
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: '#/components/schemas/NewEntry'}}
      responses:
        '200':
          description: 'A repeat: the entry as it now stands'
          content:
            application/json: {schema: {$ref: '#/components/schemas/Entry'}}
        '201':
          description: 'Entered, and perhaps served at once'
          content:
            application/json: {schema: {$ref: '#/components/schemas/Entry'}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          $ref: '#/components/responses/Conflict'
          description: '`already_entered`, `not_started`, `paused`, `ended`, `pass_required`, `user_limit`'
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/KeyReused'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
    get:
      operationId: listEntries
      tags: [entries]
      summary: List entries, oldest first
      x-role: viewer
      parameters:
        - {$ref: '#/components/parameters/User'}
        - {$ref: '#/components/parameters/Key'}
        - {$ref: '#/components/parameters/Reference'}
        - {name: item, in: query, schema: {$ref: '#/components/schemas/ItemId'}}
        - {name: state, in: query, schema: {$ref: '#/components/schemas/EntryState'}}
        - {$ref: '#/components/parameters/After'}
        - {$ref: '#/components/parameters/Limit'}
      responses:
        '200':
          description: A page
          content:
            application/json: {schema: {$ref: '#/components/schemas/EntryPage'}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '410': {$ref: '#/components/responses/Gone'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
  /v1/campaigns/{id}/entries/{entry}:
    parameters:
      - {$ref: '#/components/parameters/CampaignId'}
      - {$ref: '#/components/parameters/EntryId'}
    get:
      operationId: getEntry
      tags: [entries]
      summary: Read an entry, with its position
      x-role: viewer
      responses:
        '200':
          description: The entry
          content:
            application/json: {schema: {$ref: '#/components/schemas/Entry'}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '410': {$ref: '#/components/responses/Gone'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
    delete:
      operationId: withdrawEntry
      tags: [entries]
      summary: Withdraw an entry that is waiting
      x-role: app
      requestBody:
        content:
          application/json: {schema: {$ref: '#/components/schemas/Note'}}
      responses:
        '204':
          description: 'Withdrawn, now or earlier'
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          $ref: '#/components/responses/Conflict'
          description: '`in_use`, `ended`'
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
  /v1/campaigns/{id}/raffle:
    parameters:
      - {$ref: '#/components/parameters/CampaignId'}
    post:
      operationId: drawRaffle
      tags: [entries]
      summary: Draw a raffle that has closed
      x-role: admin
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: '#/components/schemas/RaffleDraw'}}
      responses:
        '200':
          description: 'Drawn, now or earlier with the same randomness'
          content:
            application/json: {schema: {$ref: '#/components/schemas/Campaign'}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          $ref: '#/components/responses/Conflict'
          description: '`not_closed`, `already_exists`, `ended`'
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
  /v1/campaigns/{id}/draws:
    parameters:
      - {$ref: '#/components/parameters/CampaignId'}
    post:
      operationId: draw
      tags: [draws]
      summary: Spend a chance
      x-role: app
      parameters:
        - {$ref: '#/components/parameters/IdempotencyKey'}
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: '#/components/schemas/NewDraw'}}
      responses:
        '200':
          description: 'A repeat, which spends nothing'
          content:
            application/json: {schema: {$ref: '#/components/schemas/Draw'}}
        '201':
          description: 'Drawn and committed, won or lost'
          content:
            application/json: {schema: {$ref: '#/components/schemas/Draw'}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          $ref: '#/components/responses/Conflict'
          description: '`not_started`, `paused`, `ended`, `pass_required`, `no_chances`'
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/KeyReused'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
    get:
      operationId: listDraws
      tags: [draws]
      summary: List draws, oldest first
      x-role: viewer
      parameters:
        - {name: item, in: query, description: Keeps the wins of this prize., schema: {$ref: '#/components/schemas/ItemId'}}
        - {$ref: '#/components/parameters/User'}
        - {$ref: '#/components/parameters/Key'}
        - {$ref: '#/components/parameters/After'}
        - {$ref: '#/components/parameters/Limit'}
      responses:
        '200':
          description: A page
          content:
            application/json: {schema: {$ref: '#/components/schemas/DrawPage'}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '410': {$ref: '#/components/responses/Gone'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
  /v1/campaigns/{id}/draws/batch:
    parameters:
      - {$ref: '#/components/parameters/CampaignId'}
    post:
      operationId: drawBatch
      tags: [draws]
      summary: Spend up to ten chances, all or none
      description: >-
        It costs `count` of the rate limit.
      x-role: app
      parameters:
        - {$ref: '#/components/parameters/IdempotencyKey'}
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: '#/components/schemas/NewDraws'}}
      responses:
        '200':
          description: 'A repeat, which spends nothing'
          content:
            application/json: {schema: {$ref: '#/components/schemas/Draws'}}
        '201':
          description: Drawn and committed
          content:
            application/json: {schema: {$ref: '#/components/schemas/Draws'}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          $ref: '#/components/responses/Conflict'
          description: '`not_started`, `paused`, `ended`, `pass_required`, `no_chances`'
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/KeyReused'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
  /v1/campaigns/{id}/chances:
    parameters:
      - {$ref: '#/components/parameters/CampaignId'}
    post:
      operationId: giveChances
      tags: [draws]
      summary: Give a user extra chances
      x-role: support
      parameters:
        - {$ref: '#/components/parameters/IdempotencyKey'}
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: '#/components/schemas/NewGift'}}
      responses:
        '200':
          description: A repeat
          content:
            application/json: {schema: {$ref: '#/components/schemas/Gift'}}
        '201':
          description: Given
          content:
            application/json: {schema: {$ref: '#/components/schemas/Gift'}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          $ref: '#/components/responses/Conflict'
          description: '`ended`'
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/KeyReused'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
    get:
      operationId: getChances
      tags: [draws]
      summary: Read how often a user can still draw
      x-role: viewer
      parameters:
        - {name: user, in: query, required: true, schema: {$ref: '#/components/schemas/Text'}}
      responses:
        '200':
          description: The chances
          content:
            application/json: {schema: {$ref: '#/components/schemas/Chances'}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '410': {$ref: '#/components/responses/Gone'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
  /v1/campaigns/{id}/proof:
    parameters:
      - {$ref: '#/components/parameters/CampaignId'}
    get:
      operationId: getProof
      tags: [draws]
      summary: Download the proof of an ended draw, or of a raffle that is drawn
      x-role: admin
      x-right: export
      responses:
        '200':
          description: 'JSON Lines, for `doorbuster verify`'
          content:
            application/x-ndjson: {}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          $ref: '#/components/responses/Conflict'
          description: '`not_ended`'
        '410': {$ref: '#/components/responses/Gone'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
  /v1/campaigns/{id}/events:
    parameters:
      - {$ref: '#/components/parameters/CampaignId'}
    get:
      operationId: listEvents
      tags: [events]
      summary: Read the changes after a sequence number
      x-role: viewer
      parameters:
        - {name: after, in: query, schema: {type: integer, format: int64, minimum: 0, default: 0}}
        - {$ref: '#/components/parameters/Limit'}
      responses:
        '200':
          description: In order and without gaps
          content:
            application/json: {schema: {$ref: '#/components/schemas/Events'}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '410': {$ref: '#/components/responses/Gone'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
  /v1/subscriptions:
    get:
      operationId: listSubscriptions
      tags: [events]
      summary: List subscriptions, with how far each is behind
      x-role: viewer
      responses:
        '200':
          description: All of them
          content:
            application/json: {schema: {$ref: '#/components/schemas/Subscriptions'}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
  /v1/subscriptions/{name}:
    parameters:
      - {$ref: '#/components/parameters/SubscriptionName'}
    put:
      operationId: putSubscription
      tags: [events]
      summary: Make a subscription to be pulled, or replace its filter
      x-role: admin
      x-right: subscribe
      requestBody:
        content:
          application/json: {schema: {$ref: '#/components/schemas/NewSubscription'}}
      responses:
        '200':
          description: It was there, and keeps its place
          content:
            application/json: {schema: {$ref: '#/components/schemas/PulledSubscription'}}
        '201':
          description: Made
          content:
            application/json: {schema: {$ref: '#/components/schemas/PulledSubscription'}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '409':
          $ref: '#/components/responses/Conflict'
          description: '`already_exists`, if a webhook or a handler has the name'
        '413': {$ref: '#/components/responses/TooLarge'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
    delete:
      operationId: removeSubscription
      tags: [events]
      summary: Forget a subscription that no node delivers
      x-role: admin
      requestBody:
        content:
          application/json: {schema: {$ref: '#/components/schemas/Note'}}
      responses:
        '204':
          description: Forgotten
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          $ref: '#/components/responses/Conflict'
          description: '`in_use`'
        '413': {$ref: '#/components/responses/TooLarge'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
  /v1/subscriptions/{name}/pull:
    parameters:
      - {$ref: '#/components/parameters/SubscriptionName'}
    post:
      operationId: pullEvents
      tags: [events]
      summary: Take the next batch of any campaign
      description: Until it is acknowledged that campaign's later events wait, and it comes again after 30 s.
      x-role: admin
      x-right: subscribe
      requestBody:
        content:
          application/json: {schema: {$ref: '#/components/schemas/Pull'}}
      responses:
        '200':
          description: A batch, or no events when the wait is over
          content:
            application/json: {schema: {$ref: '#/components/schemas/Batch'}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          $ref: '#/components/responses/Conflict'
          description: '`in_use`, if it is not one to be pulled'
        '413': {$ref: '#/components/responses/TooLarge'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
  /v1/subscriptions/{name}/ack:
    parameters:
      - {$ref: '#/components/parameters/SubscriptionName'}
    post:
      operationId: acknowledgeEvents
      tags: [events]
      summary: Acknowledge a batch
      x-role: admin
      x-right: subscribe
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: '#/components/schemas/Acknowledgement'}}
      responses:
        '204':
          description: Acknowledged, now or before
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          $ref: '#/components/responses/Conflict'
          description: '`stale`, `in_use`'
        '413': {$ref: '#/components/responses/TooLarge'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
  /v1/subscriptions/{name}/move:
    parameters:
      - {$ref: '#/components/parameters/SubscriptionName'}
    post:
      operationId: moveSubscription
      tags: [events]
      summary: Give a subscription another receiver, and keep its place
      x-role: admin
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: '#/components/schemas/Move'}}
      responses:
        '204':
          description: Moved, now or before
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
  /v1/limits:
    get:
      operationId: listPolicies
      tags: [limits]
      summary: List policies
      x-role: viewer
      responses:
        '200':
          description: The policies
          content:
            application/json: {schema: {$ref: '#/components/schemas/Policies'}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
  /v1/limits/{policy}:
    parameters:
      - {$ref: '#/components/parameters/PolicyId'}
    put:
      operationId: putPolicy
      tags: [limits]
      summary: Create or replace a policy
      x-role: admin
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: '#/components/schemas/NewPolicy'}}
      responses:
        '200':
          description: Replaced
          content:
            application/json: {schema: {$ref: '#/components/schemas/Policy'}}
        '201':
          description: Created
          content:
            application/json: {schema: {$ref: '#/components/schemas/Policy'}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
    get:
      operationId: getPolicy
      tags: [limits]
      summary: Read a policy
      x-role: viewer
      responses:
        '200':
          description: The policy
          content:
            application/json: {schema: {$ref: '#/components/schemas/Policy'}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
    delete:
      operationId: deletePolicy
      tags: [limits]
      summary: Delete a policy
      x-role: admin
      requestBody:
        content:
          application/json: {schema: {$ref: '#/components/schemas/Note'}}
      responses:
        '204':
          description: Deleted
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
  /v1/limits/{policy}/acquire:
    parameters:
      - {$ref: '#/components/parameters/PolicyId'}
    post:
      operationId: acquire
      tags: [limits]
      summary: Spend from every rule, or from none
      x-role: app
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: '#/components/schemas/Acquisition'}}
      responses:
        '200':
          description: Allowed
          headers:
            X-RateLimit-Limit: {$ref: '#/components/headers/X-RateLimit-Limit'}
            X-RateLimit-Remaining: {$ref: '#/components/headers/X-RateLimit-Remaining'}
            X-RateLimit-Reset: {$ref: '#/components/headers/X-RateLimit-Reset'}
          content:
            application/json: {schema: {$ref: '#/components/schemas/Decision'}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '429':
          description: '`rate_limited`, with the refusing `rule`'
          headers:
            X-RateLimit-Limit: {$ref: '#/components/headers/X-RateLimit-Limit'}
            X-RateLimit-Remaining: {$ref: '#/components/headers/X-RateLimit-Remaining'}
            X-RateLimit-Reset: {$ref: '#/components/headers/X-RateLimit-Reset'}
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
  /v1/limits/{policy}/keys/{key}:
    parameters:
      - {$ref: '#/components/parameters/PolicyId'}
      - {$ref: '#/components/parameters/LimitKey'}
    get:
      operationId: peekKey
      tags: [limits]
      summary: Look at a key without spending
      x-role: viewer
      responses:
        '200':
          description: What a call would find
          headers:
            X-RateLimit-Limit: {$ref: '#/components/headers/X-RateLimit-Limit'}
            X-RateLimit-Remaining: {$ref: '#/components/headers/X-RateLimit-Remaining'}
            X-RateLimit-Reset: {$ref: '#/components/headers/X-RateLimit-Reset'}
          content:
            application/json: {schema: {$ref: '#/components/schemas/Decision'}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
    delete:
      operationId: resetKey
      tags: [limits]
      summary: Reset a key
      x-role: app
      requestBody:
        content:
          application/json: {schema: {$ref: '#/components/schemas/Note'}}
      responses:
        '204':
          description: Reset
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
  /v1/keys:
    post:
      operationId: createKey
      tags: [keys]
      summary: Make a key
      description: >-
        A name is never used twice, and a key cannot make one that outlives it. If the answer is
        lost, revoke the key and make another.
      x-role: admin
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: '#/components/schemas/NewKey'}}
      responses:
        '201':
          description: The key, with its secret this once
          content:
            application/json: {schema: {$ref: '#/components/schemas/IssuedKey'}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '409':
          $ref: '#/components/responses/Conflict'
          description: '`already_exists`'
        '413': {$ref: '#/components/responses/TooLarge'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
    get:
      operationId: listKeys
      tags: [keys]
      summary: List the keys that are not revoked, by name
      x-role: admin
      parameters:
        - {$ref: '#/components/parameters/After'}
        - {$ref: '#/components/parameters/Limit'}
      responses:
        '200':
          description: A page
          content:
            application/json: {schema: {$ref: '#/components/schemas/KeyPage'}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
  /v1/keys/{name}:
    parameters:
      - {name: name, in: path, required: true, schema: {$ref: '#/components/schemas/Id'}}
    delete:
      operationId: revokeKey
      tags: [keys]
      summary: Revoke a key and its sessions, on every node within 2 s
      x-role: admin
      requestBody:
        content:
          application/json: {schema: {$ref: '#/components/schemas/Note'}}
      responses:
        '204':
          description: Revoked, now or earlier
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
  /v1/log:
    get:
      operationId: readLog
      tags: [keys]
      summary: Read what was done outside the campaigns, newest first
      x-role: admin
      parameters:
        - {$ref: '#/components/parameters/After'}
        - {$ref: '#/components/parameters/Limit'}
      responses:
        '200':
          description: A page
          content:
            application/json: {schema: {$ref: '#/components/schemas/LogPage'}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
  /rooms/{id}:
    parameters:
      - {$ref: '#/components/parameters/CampaignId'}
    get:
      operationId: roomPage
      tags: [rooms]
      summary: The waiting room's page
      description: Served only on `--room-port`, which the shop proxies on its own host.
      security: []
      parameters:
        - {name: next, in: query, description: A path on the same host., schema: {type: string}}
        - {name: joinToken, in: query, schema: {type: string}}
      responses:
        '200': {description: The page, content: {text/html: {}}}
        '303': {description: 'To `next` with a pass, or to the page without its token'}
        '400':
          description: '`invalid`, or a page that says what the visitor must do first'
          content:
            text/html: {}
            application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}
        '404': {description: There is no room, content: {text/html: {}}}
        '429': {description: Too many have joined from this address, content: {text/html: {}}}
        '503': {description: The node has not seen the room yet, content: {text/html: {}}}
        default: {$ref: '#/components/responses/Other'}
  /rooms/{id}/visit:
    parameters:
      - {$ref: '#/components/parameters/CampaignId'}
    post:
      operationId: visitRoom
      tags: [rooms]
      summary: Join, ask or be admitted
      description: Served only on `--room-port`, which the shop proxies on its own host.
      security: []
      requestBody:
        content:
          application/json: {schema: {$ref: '#/components/schemas/NewVisit'}}
      responses:
        '200':
          description: Where the visitor stands
          content:
            application/json: {schema: {$ref: '#/components/schemas/Visit'}}
        '400': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/NotFound'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
  /rooms/{id}/check:
    parameters:
      - {$ref: '#/components/parameters/CampaignId'}
    get:
      operationId: checkPass
      tags: [rooms]
      summary: Tell an edge whether to let a request by
      description: Served only on `--room-port`, which the shop proxies on its own host.
      security: []
      parameters:
        - {name: Doorbuster-Pass, in: header, description: 'Or the cookie `doorbuster_pass_{id}`.', schema: {type: string}}
      responses:
        '204': {description: 'The pass is valid, or none is needed'}
        '400': {$ref: '#/components/responses/Invalid'}
        '401':
          description: '`pass_required`'
          content:
            application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}
        default: {$ref: '#/components/responses/Other'}
  /healthz:
    get:
      operationId: health
      tags: [node]
      summary: Tell that the process is up
      security: []
      responses:
        '200':
          description: It is
          content:
            application/json: {schema: {$ref: '#/components/schemas/Health'}}
        default: {$ref: '#/components/responses/Other'}
  /v1/ledger:
    get:
      operationId: getLedger
      tags: [node]
      summary: Tell whether the ledger sells, and which nodes it waits for
      x-role: viewer
      responses:
        '200':
          description: As this node last saw it
          content:
            application/json: {schema: {$ref: '#/components/schemas/Ledger'}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
  /v1/ledger/give-up:
    post:
      operationId: giveUp
      tags: [node]
      summary: Stop waiting for the nodes that have not reported since a failover
      description: >-
        What they committed may be lost, so every campaign that has not ended is paused. It does
        nothing if the ledger waits for nobody.
      x-role: admin
      requestBody:
        content:
          application/json: {schema: {$ref: '#/components/schemas/Note'}}
      responses:
        '200':
          description: The ledger afterwards
          content:
            application/json: {schema: {$ref: '#/components/schemas/Ledger'}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
  /readyz:
    get:
      operationId: readiness
      tags: [node]
      summary: Tell whether the ledger answers and takes writes
      security: []
      responses:
        '200':
          description: 'It does, whatever the state of Redis'
          content:
            application/json: {schema: {$ref: '#/components/schemas/Readiness'}}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
  /metrics:
    get:
      operationId: metrics
      tags: [node]
      summary: Read the metrics
      x-role: viewer
      responses:
        '200':
          description: The Prometheus text format
          content:
            text/plain: {}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Other'}
  /openapi.json:
    get:
      operationId: openApi
      tags: [node]
      summary: Read this document
      security: []
      responses:
        '200':
          description: OpenAPI 3.1
          content:
            application/json: {schema: {type: object, additionalProperties: true}}
        default: {$ref: '#/components/responses/Other'}

webhooks:
  events:
    post:
      operationId: receiveEvents
      tags: [events]
      summary: Events of one campaign, in order and at least once
      description: Sent to each of `--webhooks` and to `--webhook-url`, and signed as Standard Webhooks prescribes.
      security: []
      parameters:
        - {name: webhook-id, in: header, required: true, schema: {type: string}}
        - {name: webhook-timestamp, in: header, required: true, schema: {type: string}}
        - {name: webhook-signature, in: header, required: true, schema: {type: string}}
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: '#/components/schemas/Events'}}
      responses:
        2XX: {description: Received. Any other answer makes the node send them again.}

components:
  securitySchemes:
    token: {type: http, scheme: bearer}

  parameters:
    Encoding: {name: encoding, in: query, description: 'A character set, such as GB18030. By default it is detected.', schema: {type: string}}
    DateOrder: {name: dateOrder, in: query, description: For dates that could be either., schema: {type: string, enum: [dmy, mdy]}}
    FileTimeZone: {name: timeZone, in: query, description: 'For times with no offset. By default, the campaign''s.', schema: {type: string}}
    LastRow: {name: lastRow, in: query, description: What a last row is that is the sum of the others., schema: {type: string, enum: [total, data]}}
    CampaignId: {name: id, in: path, required: true, schema: {$ref: '#/components/schemas/Id'}}
    ItemId: {name: item, in: path, required: true, description: Percent-encoded., schema: {$ref: '#/components/schemas/ItemId'}}
    ClaimId: {name: claim, in: path, required: true, schema: {type: string}}
    BasketId: {name: basket, in: path, required: true, schema: {type: string}}
    EntryId: {name: entry, in: path, required: true, schema: {type: string}}
    PolicyId: {name: policy, in: path, required: true, schema: {$ref: '#/components/schemas/Id'}}
    LimitKey: {name: key, in: path, required: true, schema: {$ref: '#/components/schemas/Text'}}
    SubscriptionName: {name: name, in: path, required: true, schema: {$ref: '#/components/schemas/Id'}}
    User: {name: user, in: query, schema: {$ref: '#/components/schemas/Text'}}
    Key: {name: key, in: query, description: 'An idempotency key. Without `user` it searches the whole campaign, so a page may be empty and still have a `next`.', schema: {type: string}}
    Reference: {name: reference, in: query, description: Searches as `key` does., schema: {$ref: '#/components/schemas/Text'}}
    After: {name: after, in: query, description: The `next` of the page before., schema: {type: string}}
    Limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 100}}
    IdempotencyKey:
      name: Idempotency-Key
      in: header
      required: true
      description: >-
        1 to 128 printable ASCII characters, quoted or bare. Its scope is the operation, the
        campaign and the user, and it lasts as long as the campaign. Refusals are not remembered.
      schema: {type: string, minLength: 1}

  headers:
    Cache-Control: {required: true, schema: {type: string, const: max-age=1}}
    ETag: {description: 'Weak, and the same on every node', required: true, schema: {type: string}}
    Retry-After: {description: 'Seconds, rounded up', required: true, schema: {type: integer}}
    X-RateLimit-Limit: {description: Of the tightest rule, required: true, schema: {type: integer}}
    X-RateLimit-Remaining: {description: 'Of the tightest rule, and never above its limit', required: true, schema: {type: integer}}
    X-RateLimit-Reset: {description: Seconds from now, required: true, schema: {type: integer}}

  responses:
    Invalid:
      description: '`invalid`'
      content:
        application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}
    Unauthorized:
      description: '`unauthorized`'
      content:
        application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}
    Forbidden:
      description: '`forbidden`'
      content:
        application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}
    NotFound:
      description: '`not_found`'
      content:
        application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}
    Conflict:
      description: The present state rules it out.
      content:
        application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}
    Gone:
      description: '`gone`, since the campaign was deleted'
      content:
        application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}
    TooLarge:
      description: '`too_large`'
      content:
        application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}
    KeyReused:
      description: '`key_reused`, the same key with another request'
      content:
        application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}
    RateLimited:
      description: '`rate_limited`, with `retryAfterMs`'
      headers:
        Retry-After: {$ref: '#/components/headers/Retry-After'}
      content:
        application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}
    Unavailable:
      description: '`unavailable` took nothing. After `outcome_unknown`, repeat with the same key.'
      headers:
        Retry-After: {$ref: '#/components/headers/Retry-After'}
      content:
        application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}
    Other:
      description: '`method_not_allowed`, `timeout`, `too_large` for the headers, `rate_limited` after many wrong tokens, `unavailable` or `internal`'
      content:
        application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}

  schemas:
    Id: {type: string, pattern: '^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$'}
    ItemId:
      description: Like Text, other than `.` and `..`.
      type: string
      minLength: 1
      maxLength: 128
    Text:
      description: 1 to 128 bytes of UTF-8, with no control character and no space at either end.
      type: string
      minLength: 1
      maxLength: 128
    TextOrInteger:
      description: Like Text, and an integer stands for its digits.
      type: [string, integer]
      minLength: 1
      maxLength: 128
    Name: {type: string, maxLength: 200}
    Reason: {type: string, maxLength: 500}
    Count: {type: integer, format: int64, minimum: 0}
    Stock:
      description: The total ever put on sale. Sales do not change it.
      type: integer
      format: int64
      minimum: 0
      maximum: 1000000000000
    Quantity: {type: integer, minimum: 1, maximum: 1000000}
    UserLimit:
      description: Units that one user can hold or have bought. Absent means unlimited.
      type: integer
      format: int64
      minimum: 1
    Probability: {description: 'Exact, with up to nine places.', type: number, minimum: 0, maximum: 1}
    Duration: {description: '500ms, 1s, 15m, 2h, 1d, or ISO 8601.', type: string}
    LocalTime:
      description: RFC 3339. Without an offset it is read in the time zone of the campaign.
      type: string
    EndTime:
      description: 'Like LocalTime, and not in the past: to end a campaign now, call `/end`.'
      type: string
    Time: {type: string, format: date-time}
    TimeOrNull: {type: [string, 'null'], format: date-time}
    Next: {description: 'The cursor for `after`, or null at the end.', type: [string, 'null']}
    Kind: {type: string, enum: [sale, draw]}
    StockEdits: {type: string, enum: [live, paused_only]}
    CampaignState: {type: string, enum: [scheduled, open, paused, ended]}
    ClaimState: {type: string, enum: [held, confirmed, expired, cancelled]}
    WhenRedisDown: {type: string, enum: [local, allow, deny]}

    Note:
      type: object
      additionalProperties: false
      properties:
        reason: {$ref: '#/components/schemas/Reason'}
        actor: {$ref: '#/components/schemas/TextOrInteger'}

    Rule:
      type: object
      required: [limit, window]
      properties:
        name: {$ref: '#/components/schemas/Id'}
        algorithm: {type: string, enum: [fixed_window, sliding_window, sliding_log, token_bucket], description: Absent means fixed_window.}
        limit: {type: integer, minimum: 1, format: int64, maximum: 1000000000000}
        window: {$ref: '#/components/schemas/Duration'}
        burst: {description: For token_bucket. Absent means `limit`., type: integer, minimum: 1}

    ChanceLimits:
      type: object
      properties:
        total: {description: 0 means given chances only., type: integer, minimum: 0}
        perDay: {type: integer, minimum: 1}

    UnitLimit:
      description: Allows `max` units, of the items with `tag`, for each `per`.
      type: object
      required: [id, max]
      properties:
        id: {$ref: '#/components/schemas/Id'}
        max: {type: integer, format: int64, minimum: 1}
        tag: {description: Absent means all items., type: string}
        per: {description: 'The name of an identity. Absent means `user`.', type: string}
        every: {description: Absent means in all., type: string, enum: [day]}
        refill: {description: Whether units that come back restore the allowance. Absent means true., type: boolean}

    Release:
      description: '`units` go on sale at `from`, and as many again after each `every`.'
      type: object
      required: [from, every, units]
      properties:
        from: {$ref: '#/components/schemas/LocalTime'}
        every: {$ref: '#/components/schemas/Duration'}
        units: {type: integer, format: int64, minimum: 1}
        secret: {description: 'For a prize: at a moment in each period that follows from the seed.', type: boolean}

    Raffle:
      description: Both are fixed from the first entry on.
      type: object
      required: [closesAt]
      properties:
        closesAt: {$ref: '#/components/schemas/LocalTime'}
        source: {description: 'Where the randomness will come from. With none, the draw is at `closesAt`.', type: string}

    Room:
      description: A waiting room. While there is one, a purchase needs a pass from it.
      type: object
      required: [perMinute]
      properties:
        perMinute: {description: The most admissions in any minute., type: integer, minimum: 1, maximum: 600000}
        activeMax: {description: The most passes that are neither used nor expired., type: integer, minimum: 1}
        pass: {description: 'How long a pass lasts: 10m unless given, and at most 1d.', type: string}
        perUnit: {description: The most open passes for each available unit. A pass then serves one purchase., type: integer, minimum: 1, maximum: 1000}
        joinToken: {description: Whether joining needs a JWT from the shop., type: boolean}
        logo: {description: The path of an image on the shop's host., type: string, maxLength: 500}
        color: {type: string, pattern: '^#[0-9a-fA-F]{6}$'}
        message: {type: string, maxLength: 500}

    RoomStatus:
      type: object
      required: [joined, waiting, admitted, used, active, perMinute, boundBy]
      properties:
        joined: {description: 'Tickets given out, about.', type: integer}
        waiting: {description: An estimate. Those who left count until they are called., type: integer}
        admitted: {description: Passes given out., type: integer}
        used: {description: Passes that got somebody something., type: integer}
        active: {description: Passes neither used nor expired., type: integer}
        perMinute: {description: Admitted in the last minute., type: integer}
        boundBy: {type: string, enum: [pace, active, stock, state, nothing]}

    NewVisit:
      type: object
      additionalProperties: false
      properties:
        ticket: {description: From the last answer. A browser sends it as a cookie., type: [string, 'null']}
        joinToken: {type: [string, 'null']}

    Visit:
      type: object
      required: [state, ticket, retryAfterMs]
      properties:
        state: {type: string, enum: [early, waiting, admitted, paused, all_held, sold_out, expired, ended]}
        ticket: {type: string}
        retryAfterMs: {type: integer}
        startsAt: {$ref: '#/components/schemas/Time'}
        now: {$ref: '#/components/schemas/Time'}
        position: {description: An estimate., type: integer, minimum: 1}
        waitSeconds: {description: An estimate., type: integer}
        available: {type: integer}
        nextReleaseAt: {$ref: '#/components/schemas/Time'}
        pass: {type: string}
        passExpiresAt: {$ref: '#/components/schemas/Time'}
        message: {type: string}

    RoomKey:
      type: object
      required: [key]
      properties:
        key: {description: '32 bytes for HS256, in base64url.', type: string}

    Pass: {description: The buyer's pass from the waiting room. A repeat needs none., type: [string, 'null']}

    Admission:
      type: object
      required: [passExpiresAt]
      properties:
        passExpiresAt: {$ref: '#/components/schemas/Time'}

    Guarantee:
      description: After so many losses running, the next losing draw gives the item.
      type: object
      required: [after, item]
      properties:
        after: {type: integer, minimum: 1}
        item: {$ref: '#/components/schemas/ItemId'}

    UnitLimits: {type: array, maxItems: 16, items: {$ref: '#/components/schemas/UnitLimit'}}
    Tags: {description: Fixed once the item has a claim., type: array, maxItems: 8, items: {$ref: '#/components/schemas/Id'}}
    Tiers: {type: array, items: {$ref: '#/components/schemas/Id'}}
    TierOdds: {description: The probability for each tier that has its own., type: object, additionalProperties: {$ref: '#/components/schemas/Probability'}}
    Test: {description: Its events go only to receivers that name it. Fixed at creation., type: boolean}
    OddsEdits: {type: string, enum: [fixed, paused_only]}
    EarlyAccess:
      description: When a sale opens to each of up to 8 tiers, before its `startsAt`.
      type: object
      maxProperties: 8
      additionalProperties: {$ref: '#/components/schemas/LocalTime'}

    Identities:
      description: What limits count by, such as a device. They are stored only as keyed hashes.
      type: object
      maxProperties: 4
      additionalProperties: {$ref: '#/components/schemas/TextOrInteger'}

    NewCampaign:
      type: object
      additionalProperties: false
      properties:
        kind: {$ref: '#/components/schemas/Kind'}
        name: {$ref: '#/components/schemas/Name'}
        timeZone: {description: 'Such as Asia/Shanghai. Absent means UTC.', type: string}
        startsAt: {$ref: '#/components/schemas/LocalTime'}
        endsAt: {$ref: '#/components/schemas/EndTime'}
        userLimit: {$ref: '#/components/schemas/UserLimit'}
        hold: {$ref: '#/components/schemas/Duration'}
        rateLimit: {$ref: '#/components/schemas/Rule'}
        stockEdits: {$ref: '#/components/schemas/StockEdits'}
        chances: {$ref: '#/components/schemas/ChanceLimits'}
        fallback: {$ref: '#/components/schemas/ItemId'}
        items: {type: array, maxItems: 10000, items: {$ref: '#/components/schemas/ItemDefinition'}}
        reason: {$ref: '#/components/schemas/Reason'}
        actor: {$ref: '#/components/schemas/TextOrInteger'}
        holdMax: {$ref: '#/components/schemas/Duration'}
        keepFor: {$ref: '#/components/schemas/Duration'}
        limits: {$ref: '#/components/schemas/UnitLimits'}
        waitlist: {type: boolean}
        test: {$ref: '#/components/schemas/Test'}
        raffle: {$ref: '#/components/schemas/Raffle'}
        room: {$ref: '#/components/schemas/Room'}
        tiers: {$ref: '#/components/schemas/Tiers'}
        guarantee: {$ref: '#/components/schemas/Guarantee'}
        oddsEdits: {$ref: '#/components/schemas/OddsEdits'}
        earlyAccess: {$ref: '#/components/schemas/EarlyAccess'}
        entriesPerUser: {description: How many items one user can wait for at once., type: integer, minimum: 1}
      examples:
        - {userLimit: 2, hold: 15m, items: [{id: black, stock: 100}]}

    Ending:
      type: object
      additionalProperties: false
      properties:
        abandon: {description: Also gives up a raffle that has closed and is not drawn., type: boolean}
        reason: {$ref: '#/components/schemas/Reason'}
        actor: {$ref: '#/components/schemas/TextOrInteger'}
    CampaignPatch:
      type: object
      additionalProperties: false
      properties:
        revision: {description: 'If this is not the current one, the answer is `stale`.', type: integer}
        shiftItems: {description: Moves the items' windows and releases as far as `startsAt` moves., type: boolean}
        kind: {$ref: '#/components/schemas/Kind'}
        name: {anyOf: [{$ref: '#/components/schemas/Name'}, {type: 'null'}]}
        timeZone: {type: [string, 'null']}
        startsAt: {anyOf: [{$ref: '#/components/schemas/LocalTime'}, {type: 'null'}]}
        endsAt: {anyOf: [{$ref: '#/components/schemas/EndTime'}, {type: 'null'}]}
        userLimit: {anyOf: [{$ref: '#/components/schemas/UserLimit'}, {type: 'null'}]}
        hold: {anyOf: [{$ref: '#/components/schemas/Duration'}, {type: 'null'}]}
        rateLimit: {description: A merge patch of a Rule., type: [object, 'null'], additionalProperties: true}
        stockEdits: {anyOf: [{$ref: '#/components/schemas/StockEdits'}, {type: 'null'}]}
        chances: {description: A merge patch of ChanceLimits., type: [object, 'null'], additionalProperties: true}
        fallback: {anyOf: [{$ref: '#/components/schemas/ItemId'}, {type: 'null'}]}
        reason: {$ref: '#/components/schemas/Reason'}
        actor: {$ref: '#/components/schemas/TextOrInteger'}
        holdMax: {anyOf: [{$ref: '#/components/schemas/Duration'}, {type: 'null'}]}
        keepFor: {anyOf: [{$ref: '#/components/schemas/Duration'}, {type: 'null'}]}
        limits: {anyOf: [{$ref: '#/components/schemas/UnitLimits'}, {type: 'null'}]}
        waitlist: {type: [boolean, 'null']}
        test: {$ref: '#/components/schemas/Test'}
        room: {description: A merge patch of Room., type: [object, 'null'], additionalProperties: true}
        raffle: {description: A merge patch of Raffle., type: [object, 'null'], additionalProperties: true}
        tiers: {anyOf: [{$ref: '#/components/schemas/Tiers'}, {type: 'null'}]}
        guarantee: {description: A merge patch of Guarantee., type: [object, 'null'], additionalProperties: true}
        oddsEdits: {anyOf: [{$ref: '#/components/schemas/OddsEdits'}, {type: 'null'}]}
        earlyAccess: {description: A merge patch of EarlyAccess., type: [object, 'null'], additionalProperties: true}
        entriesPerUser: {type: [integer, 'null'], minimum: 1}

    Campaign:
      description: A setting that is not set is left out.
      type: object
      required: [id, kind, timeZone, stockEdits, revision, state, createdAt, items]
      properties:
        id: {$ref: '#/components/schemas/Id'}
        kind: {$ref: '#/components/schemas/Kind'}
        name: {$ref: '#/components/schemas/Name'}
        timeZone: {description: 'Such as Asia/Shanghai. Absent means UTC.', type: string}
        startsAt: {$ref: '#/components/schemas/Time'}
        endsAt: {$ref: '#/components/schemas/Time'}
        userLimit: {$ref: '#/components/schemas/UserLimit'}
        hold: {$ref: '#/components/schemas/Duration'}
        rateLimit: {$ref: '#/components/schemas/Rule'}
        stockEdits: {$ref: '#/components/schemas/StockEdits'}
        chances: {$ref: '#/components/schemas/ChanceLimits'}
        fallback: {$ref: '#/components/schemas/ItemId'}
        revision: {description: Raised by edits and not by sales., type: integer}
        version: {description: The `seq` of the last event., type: integer, format: int64}
        draws: {description: 'Draws made, won or lost.', type: integer, format: int64}
        state: {$ref: '#/components/schemas/CampaignState'}
        createdAt: {$ref: '#/components/schemas/Time'}
        commitment: {description: The SHA-256 of the seed of a draw or a raffle., type: string, pattern: '^[0-9a-f]{64}$'}
        seed: {description: Only once the draw has ended or the raffle is drawn., type: string, pattern: '^[0-9a-f]{64}$'}
        items: {type: array, items: {$ref: '#/components/schemas/Item'}}
        holdMax: {$ref: '#/components/schemas/Duration'}
        keepFor: {$ref: '#/components/schemas/Duration'}
        limits: {$ref: '#/components/schemas/UnitLimits'}
        waitlist: {type: boolean}
        test: {$ref: '#/components/schemas/Test'}
        raffle: {$ref: '#/components/schemas/Raffle'}
        room: {$ref: '#/components/schemas/Room'}
        tiers: {$ref: '#/components/schemas/Tiers'}
        guarantee: {$ref: '#/components/schemas/Guarantee'}
        oddsEdits: {$ref: '#/components/schemas/OddsEdits'}
        entriesHash: {description: Once a raffle has closed., type: string}
        randomness: {description: Once a raffle is drawn., type: string}
        codesInDoubt: {description: 'The items that are closed, since lost commits may have shown their next codes.', type: array, items: {type: string}}
        lostCommits: {description: 'From a loss of commits or a restore, until a person resumes it.', type: boolean}
        itemsLeftOut: {description: 'Only in a webhook or a pull: `items` is empty, since so many would make the event too large.', type: integer}
        earlyAccess: {$ref: '#/components/schemas/EarlyAccess'}
        entriesPerUser: {description: How many items one user can wait for at once., type: integer, minimum: 1}

    CampaignPage:
      type: object
      required: [campaigns, next]
      properties:
        campaigns: {type: array, items: {$ref: '#/components/schemas/Campaign'}}
        next: {$ref: '#/components/schemas/Next'}

    Availability:
      type: object
      required: [state, startsAt, endsAt, now, items]
      properties:
        state: {$ref: '#/components/schemas/CampaignState'}
        startsAt: {$ref: '#/components/schemas/TimeOrNull'}
        endsAt: {$ref: '#/components/schemas/TimeOrNull'}
        now: {$ref: '#/components/schemas/Time'}
        items: {type: array, items: {$ref: '#/components/schemas/Item'}}

    ItemDefinition:
      type: object
      required: [id]
      additionalProperties: false
      properties:
        id: {$ref: '#/components/schemas/ItemId'}
        name: {$ref: '#/components/schemas/Name'}
        stock: {$ref: '#/components/schemas/Stock'}
        userLimit: {$ref: '#/components/schemas/UserLimit'}
        probability: {$ref: '#/components/schemas/Probability'}
        startsAt: {$ref: '#/components/schemas/LocalTime'}
        endsAt: {$ref: '#/components/schemas/LocalTime'}
        tags: {$ref: '#/components/schemas/Tags'}
        release: {$ref: '#/components/schemas/Release'}
        tiers: {$ref: '#/components/schemas/TierOdds'}
        codes: {description: 'Each unit is a code. `stock` is then 0 or left out; any other item needs one.', type: boolean}

    NewItems:
      type: object
      required: [items]
      additionalProperties: false
      properties:
        items: {type: array, maxItems: 10000, items: {$ref: '#/components/schemas/ItemDefinition'}}
        reason: {$ref: '#/components/schemas/Reason'}
        actor: {$ref: '#/components/schemas/TextOrInteger'}

    Items:
      type: object
      required: [items]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Item'}}

    NewItem:
      type: object
      additionalProperties: false
      properties:
        id: {$ref: '#/components/schemas/ItemId'}
        name: {$ref: '#/components/schemas/Name'}
        stock: {$ref: '#/components/schemas/Stock'}
        userLimit: {$ref: '#/components/schemas/UserLimit'}
        probability: {$ref: '#/components/schemas/Probability'}
        reason: {$ref: '#/components/schemas/Reason'}
        actor: {$ref: '#/components/schemas/TextOrInteger'}
        startsAt: {$ref: '#/components/schemas/LocalTime'}
        endsAt: {$ref: '#/components/schemas/LocalTime'}
        tags: {$ref: '#/components/schemas/Tags'}
        release: {$ref: '#/components/schemas/Release'}
        tiers: {$ref: '#/components/schemas/TierOdds'}
        codes: {description: 'Each unit is a code. `stock` is then 0 or left out; any other item needs one.', type: boolean}

    ItemPatch:
      type: object
      additionalProperties: false
      properties:
        name: {anyOf: [{$ref: '#/components/schemas/Name'}, {type: 'null'}]}
        userLimit: {anyOf: [{$ref: '#/components/schemas/UserLimit'}, {type: 'null'}]}
        probability: {anyOf: [{$ref: '#/components/schemas/Probability'}, {type: 'null'}]}
        reason: {$ref: '#/components/schemas/Reason'}
        actor: {$ref: '#/components/schemas/TextOrInteger'}
        startsAt: {anyOf: [{$ref: '#/components/schemas/LocalTime'}, {type: 'null'}]}
        endsAt: {anyOf: [{$ref: '#/components/schemas/LocalTime'}, {type: 'null'}]}
        tags: {anyOf: [{$ref: '#/components/schemas/Tags'}, {type: 'null'}]}
        release: {description: A merge patch of Release., type: [object, 'null'], additionalProperties: true}
        tiers: {description: A merge patch of TierOdds., type: [object, 'null'], additionalProperties: true}

    Item:
      type: object
      required: [id, stock, available, held, sold]
      properties:
        id: {$ref: '#/components/schemas/ItemId'}
        name: {$ref: '#/components/schemas/Name'}
        stock: {$ref: '#/components/schemas/Stock'}
        userLimit: {$ref: '#/components/schemas/UserLimit'}
        probability: {$ref: '#/components/schemas/Probability'}
        available: {type: integer, format: int64}
        held: {$ref: '#/components/schemas/Count'}
        sold: {$ref: '#/components/schemas/Count'}
        startsAt: {$ref: '#/components/schemas/Time'}
        endsAt: {$ref: '#/components/schemas/Time'}
        tags: {$ref: '#/components/schemas/Tags'}
        release: {$ref: '#/components/schemas/Release'}
        tiers: {$ref: '#/components/schemas/TierOdds'}
        claims: {description: 'Claims that it has had, whatever became of them.', type: integer, format: int64}
        unreleased: {description: Units that `release` has yet to put on sale., type: integer, format: int64}
        nextReleaseAt: {description: When more of them come., type: string, format: date-time}
        waiting: {description: Entries that wait for it. Absent means none., type: integer, format: int64}
        codes: {description: Each unit is a code., type: boolean}

    CodeList:
      description: Each is 1 to 512 bytes, and is kept exactly.
      type: array
      items: {type: string, minLength: 1}

    NewCodes:
      type: object
      required: [codes]
      additionalProperties: false
      properties:
        codes: {$ref: '#/components/schemas/CodeList'}
        reason: {$ref: '#/components/schemas/Reason'}
        actor: {$ref: '#/components/schemas/TextOrInteger'}

    CodeCounts:
      type: object
      required: [added, duplicates]
      properties:
        added: {$ref: '#/components/schemas/Count'}
        duplicates: {$ref: '#/components/schemas/Count'}

    CodeWithdrawal:
      description: Up to 10,000 `codes`, or a `count` of those that are next in turn.
      type: object
      additionalProperties: false
      properties:
        codes: {$ref: '#/components/schemas/CodeList'}
        count: {type: integer, minimum: 1, maximum: 10000}
        reason: {$ref: '#/components/schemas/Reason'}
        actor: {$ref: '#/components/schemas/TextOrInteger'}

    Codes:
      type: object
      required: [codes]
      properties:
        codes: {$ref: '#/components/schemas/CodeList'}

    NewAdjustments:
      type: object
      required: [items]
      additionalProperties: false
      properties:
        items:
          type: array
          minItems: 1
          maxItems: 1000
          items:
            description: Has either `delta` or `stock`.
            type: object
            required: [item]
            additionalProperties: false
            properties:
              item: {$ref: '#/components/schemas/ItemId'}
              delta: {type: integer, format: int64}
              stock: {$ref: '#/components/schemas/Stock'}
              expectedStock: {$ref: '#/components/schemas/Stock'}
        clamp: {description: A cut below what is held and sold goes as far as it can., type: boolean}
        reason: {$ref: '#/components/schemas/Reason'}
        actor: {$ref: '#/components/schemas/TextOrInteger'}

    StockLevels:
      type: object
      required: [items]
      properties:
        items:
          description: In the request's order.
          type: array
          items:
            type: object
            required: [item, stock, shortfall]
            properties:
              item: {$ref: '#/components/schemas/ItemId'}
              stock: {$ref: '#/components/schemas/Stock'}
              shortfall: {description: 'The units of a cut that were held or sold, and so stay.', type: integer, format: int64}

    NewAdjustment:
      type: object
      additionalProperties: false
      properties:
        delta: {type: integer, format: int64}
        stock: {$ref: '#/components/schemas/Stock'}
        expectedStock: {$ref: '#/components/schemas/Stock'}
        reason: {$ref: '#/components/schemas/Reason'}
        actor: {$ref: '#/components/schemas/TextOrInteger'}
      oneOf:
        - required: [delta]
        - required: [stock, expectedStock]

    Adjustment:
      description: 'The change, and the item as it now stands.'
      type: object
      required: [item, delta, id, stock, available, held, sold]
      properties:
        item: {$ref: '#/components/schemas/ItemId'}
        delta: {type: integer, format: int64}
        id: {$ref: '#/components/schemas/ItemId'}
        name: {$ref: '#/components/schemas/Name'}
        stock: {$ref: '#/components/schemas/Stock'}
        userLimit: {$ref: '#/components/schemas/UserLimit'}
        probability: {$ref: '#/components/schemas/Probability'}
        available: {type: integer, format: int64}
        held: {$ref: '#/components/schemas/Count'}
        sold: {$ref: '#/components/schemas/Count'}
        startsAt: {$ref: '#/components/schemas/Time'}
        endsAt: {$ref: '#/components/schemas/Time'}
        tags: {$ref: '#/components/schemas/Tags'}
        release: {$ref: '#/components/schemas/Release'}
        tiers: {$ref: '#/components/schemas/TierOdds'}
        claims: {description: 'Claims that it has had, whatever became of them.', type: integer, format: int64}
        unreleased: {description: Units that `release` has yet to put on sale., type: integer, format: int64}
        nextReleaseAt: {description: When more of them come., type: string, format: date-time}
        waiting: {description: Entries that wait for it. Absent means none., type: integer, format: int64}
        codes: {description: Each unit is a code., type: boolean}

    Import:
      type: object
      required: [items, dryRun, ignoredColumns, columns, warnings, skipped]
      properties:
        items: {description: Without counts in a dry run., type: array, items: {anyOf: [{$ref: '#/components/schemas/Item'}, {$ref: '#/components/schemas/ItemDefinition'}]}}
        dryRun: {type: boolean}
        columns: {description: The title that was used for each field., type: object, additionalProperties: {type: string}}
        ignoredColumns: {type: array, items: {type: string}}
        warnings: {description: Always empty., deprecated: true, type: array, items: {type: string}}
        skipped: {description: Rows that were left out for having no stock figure., type: integer}
        encoding: {description: The character set in which a text file was read., type: string}

    ClaimImport:
      type: object
      required: [imported, skipped, dryRun, columns, ignoredColumns, warnings]
      properties:
        imported: {type: integer}
        skipped: {description: Rows that were known already., type: integer}
        dryRun: {type: boolean}
        columns: {description: The title that was used for each field., type: object, additionalProperties: {type: string}}
        ignoredColumns: {type: array, items: {type: string}}
        warnings: {description: Always empty., deprecated: true, type: array, items: {type: string}}
        encoding: {type: string}

    Report:
      type: object
      required: [at, opening, claims, units, refusals, refusalsPartial, items, next, timeline]
      properties:
        at: {type: string, format: date-time}
        opening: {description: 'The start, or without one, the second of the first claim.', type: string, format: date-time}
        claims: {$ref: '#/components/schemas/ClaimsByState'}
        units: {$ref: '#/components/schemas/UnitsByState'}
        refusals: {$ref: '#/components/schemas/Refusals'}
        refusalsPartial: {description: The campaign began under a release that counted no refusals., type: boolean}
        items:
          type: array
          items:
            type: object
            required: [id, stock, claims, units, soldOutAt, unmet]
            properties:
              id: {$ref: '#/components/schemas/ItemId'}
              stock: {type: integer}
              claims: {$ref: '#/components/schemas/ClaimsByState'}
              units: {$ref: '#/components/schemas/UnitsByState'}
              soldOutAt: {description: When all its stock was first held or sold., type: [string, 'null'], format: date-time}
              unmet: {description: The requests for it that were told `sold_out`., type: integer}
        next: {type: [string, 'null']}
        timeline:
          description: By the second around the opening, and more coarsely further from it.
          type: array
          items: {$ref: '#/components/schemas/TimelinePoint'}
    ClaimsByState:
      description: A claim that was refunded in full is cancelled.
      type: object
      required: [held, confirmed, expired, cancelled]
      properties:
        held: {type: integer}
        confirmed: {type: integer}
        expired: {type: integer}
        cancelled: {type: integer}
    UnitsByState:
      description: Each unit that was ever granted is in one count.
      type: object
      required: [held, confirmed, expired, cancelled, refunded]
      properties:
        held: {type: integer}
        confirmed: {type: integer}
        expired: {type: integer}
        cancelled: {type: integer}
        refunded: {type: integer}
    Refusals:
      description: Refused claims, baskets, entries and draws, by code. Nodes save them every few seconds.
      type: object
      additionalProperties: {type: integer}
    Timeline:
      type: object
      required: [timeline]
      properties:
        timeline: {type: array, items: {$ref: '#/components/schemas/TimelinePoint'}}
    TimelinePoint:
      type: object
      required: [at, seconds, grants, refusals, available]
      properties:
        at: {type: string, format: date-time}
        seconds: {description: How long it lasts., type: integer}
        grants: {description: The claims made in it., type: integer}
        refusals: {$ref: '#/components/schemas/Refusals'}
        available: {description: The units of all items at its end., type: integer}

    Audit:
      type: object
      required: [balanced, items, violations]
      properties:
        balanced: {type: boolean}
        items: {type: array, items: {$ref: '#/components/schemas/Item'}}
        violations: {type: array, items: {type: string}}
        unchecked: {description: What could not be recounted and why., type: array, items: {type: string}}

    NewClaim:
      type: object
      required: [user, item]
      additionalProperties: false
      properties:
        user: {$ref: '#/components/schemas/TextOrInteger'}
        pass: {$ref: '#/components/schemas/Pass'}
        item: {$ref: '#/components/schemas/ItemId'}
        quantity: {$ref: '#/components/schemas/Quantity'}
        reference: {$ref: '#/components/schemas/TextOrInteger'}
        identities: {$ref: '#/components/schemas/Identities'}
        tier: {description: 'The buyer''s, for `earlyAccess`. One that the sale does not name has the common start.', type: string}
      examples:
        - {user: '8888', item: black, quantity: 1, reference: order-17}

    Claim:
      type: object
      required: [id, campaign, user, key, reference, item, quantity, state, createdAt, expiresAt, confirmedAt, cancelledAt]
      properties:
        id: {type: string}
        campaign: {$ref: '#/components/schemas/Id'}
        user: {$ref: '#/components/schemas/Text'}
        key: {type: string}
        reference: {anyOf: [{$ref: '#/components/schemas/Text'}, {type: 'null'}]}
        item: {$ref: '#/components/schemas/ItemId'}
        quantity: {$ref: '#/components/schemas/Quantity'}
        state: {$ref: '#/components/schemas/ClaimState'}
        createdAt: {$ref: '#/components/schemas/Time'}
        expiresAt: {$ref: '#/components/schemas/TimeOrNull'}
        confirmedAt: {$ref: '#/components/schemas/TimeOrNull'}
        cancelledAt: {$ref: '#/components/schemas/TimeOrNull'}
        basket: {description: The basket that it is a line of., type: [string, 'null']}
        entry: {description: The entry that it was offered to., type: [string, 'null']}
        refunded: {description: Units refunded so far., type: integer}
        units: {description: In the event of a refund. The units of that change., type: integer}
        restock: {description: In the event of a refund. Whether they went back on sale., type: boolean}
        codes: {description: 'One for each unit of an item with codes, once confirmed. Only in answers to `app` and `admin`.', type: array, items: {type: string}}

    ClaimPage:
      type: object
      required: [claims, next]
      properties:
        claims: {type: array, items: {$ref: '#/components/schemas/Claim'}}
        next: {$ref: '#/components/schemas/Next'}

    Confirmation:
      type: object
      additionalProperties: false
      properties:
        ifAvailable: {description: Also confirms an expired hold if stock and limits allow., type: boolean}
        reason: {$ref: '#/components/schemas/Reason'}
        actor: {$ref: '#/components/schemas/TextOrInteger'}
        lines: {description: The cart that was paid for. Any other is `basket_changed`., type: array, minItems: 1, maxItems: 50, items: {$ref: '#/components/schemas/BasketLine'}}

    Cancellation:
      type: object
      additionalProperties: false
      properties:
        refund: {description: Also cancels a confirmed claim., type: boolean}
        reason: {$ref: '#/components/schemas/Reason'}
        actor: {$ref: '#/components/schemas/TextOrInteger'}

    Extension:
      type: object
      required: [hold]
      additionalProperties: false
      properties:
        hold: {description: 'It lasts at least this long from now, up to `holdMax`.', type: string}
        reason: {$ref: '#/components/schemas/Reason'}
        actor: {$ref: '#/components/schemas/TextOrInteger'}

    NewRefund:
      type: object
      required: [quantity]
      additionalProperties: false
      properties:
        quantity: {$ref: '#/components/schemas/Quantity'}
        restock: {description: False writes the units off. Absent means true., type: boolean}
        reason: {$ref: '#/components/schemas/Reason'}
        actor: {$ref: '#/components/schemas/TextOrInteger'}

    BasketLine:
      type: object
      required: [item]
      additionalProperties: false
      properties:
        item: {$ref: '#/components/schemas/ItemId'}
        quantity: {$ref: '#/components/schemas/Quantity'}

    BasketChange:
      type: object
      required: [lines]
      additionalProperties: false
      properties:
        lines: {type: array, minItems: 1, maxItems: 50, items: {$ref: '#/components/schemas/BasketLine'}}
        identities: {$ref: '#/components/schemas/Identities'}
        reason: {$ref: '#/components/schemas/Reason'}
        actor: {$ref: '#/components/schemas/TextOrInteger'}

    NewBasket:
      type: object
      required: [user, lines]
      additionalProperties: false
      properties:
        user: {$ref: '#/components/schemas/TextOrInteger'}
        pass: {$ref: '#/components/schemas/Pass'}
        lines: {description: Lines of one item are added together., type: array, minItems: 1, maxItems: 50, items: {$ref: '#/components/schemas/BasketLine'}}
        reference: {$ref: '#/components/schemas/TextOrInteger'}
        identities: {$ref: '#/components/schemas/Identities'}
        tier: {description: 'The buyer''s, for `earlyAccess`. One that the sale does not name has the common start.', type: string}

    Basket:
      type: object
      required: [id, campaign, user, key, reference, state, expiresAt, claims]
      properties:
        id: {type: string}
        campaign: {$ref: '#/components/schemas/Id'}
        user: {$ref: '#/components/schemas/Text'}
        key: {type: string}
        reference: {anyOf: [{$ref: '#/components/schemas/Text'}, {type: 'null'}]}
        state: {$ref: '#/components/schemas/ClaimState'}
        expiresAt: {$ref: '#/components/schemas/TimeOrNull'}
        claims: {type: array, items: {$ref: '#/components/schemas/Claim'}}

    RefusedLine:
      type: object
      required: [item, code]
      properties:
        item: {$ref: '#/components/schemas/ItemId'}
        code: {$ref: '#/components/schemas/Code'}
        limit: {type: string}
        available: {type: integer}
        held: {type: integer}
        nextReleaseAt: {$ref: '#/components/schemas/Time'}

    EntryState: {type: string, enum: [waiting, served, withdrawn, skipped, lapsed]}

    NewEntry:
      type: object
      required: [user, item]
      additionalProperties: false
      properties:
        user: {$ref: '#/components/schemas/TextOrInteger'}
        pass: {$ref: '#/components/schemas/Pass'}
        item: {$ref: '#/components/schemas/ItemId'}
        quantity: {type: integer, minimum: 1, maximum: 10}
        weight: {description: Only before a raffle closes., type: integer, minimum: 1, maximum: 100}
        reference: {$ref: '#/components/schemas/TextOrInteger'}
        identities: {$ref: '#/components/schemas/Identities'}

    Entry:
      type: object
      required: [id, campaign, user, key, reference, item, quantity, weight, state, claim, createdAt]
      properties:
        id: {type: string}
        campaign: {$ref: '#/components/schemas/Id'}
        user: {$ref: '#/components/schemas/Text'}
        key: {type: string}
        reference: {anyOf: [{$ref: '#/components/schemas/Text'}, {type: 'null'}]}
        item: {$ref: '#/components/schemas/ItemId'}
        quantity: {$ref: '#/components/schemas/Quantity'}
        weight: {type: integer}
        state: {$ref: '#/components/schemas/EntryState'}
        claim: {anyOf: [{$ref: '#/components/schemas/Claim'}, {type: 'null'}]}
        createdAt: {$ref: '#/components/schemas/Time'}
        position: {description: 'From 1, for a waiting entry that is made, read or listed by its user. Past 1,000 it may be an upper bound.', type: integer}
        ticket: {description: 'Its lowest ticket in hex, once its raffle is drawn.', type: string}

    EntryPage:
      type: object
      required: [entries, next]
      properties:
        entries: {type: array, items: {$ref: '#/components/schemas/Entry'}}
        next: {$ref: '#/components/schemas/Next'}

    RaffleDraw:
      type: object
      required: [randomness]
      additionalProperties: false
      properties:
        randomness: {description: The public value that `source` named; empty with no source., type: string}
        reason: {$ref: '#/components/schemas/Reason'}
        actor: {$ref: '#/components/schemas/TextOrInteger'}

    UserPage:
      type: object
      required: [claims, draws, entries, onlyChancesIn, next]
      properties:
        onlyChancesIn:
          description: The campaigns in which the user was given chances, and has not drawn.
          type: array
          items: {$ref: '#/components/schemas/Id'}
        claims: {type: array, items: {$ref: '#/components/schemas/Claim'}}
        draws: {type: array, items: {$ref: '#/components/schemas/Draw'}}
        entries: {type: array, items: {$ref: '#/components/schemas/Entry'}}
        next: {$ref: '#/components/schemas/Next'}

    NewDraws:
      type: object
      required: [user, count]
      additionalProperties: false
      properties:
        user: {$ref: '#/components/schemas/TextOrInteger'}
        pass: {$ref: '#/components/schemas/Pass'}
        count: {type: integer, minimum: 1, maximum: 10}
        tier: {$ref: '#/components/schemas/Id'}

    Draws:
      type: object
      required: [draws]
      properties:
        draws: {type: array, items: {$ref: '#/components/schemas/Draw'}}

    NewDraw:
      type: object
      required: [user]
      additionalProperties: false
      properties:
        user: {$ref: '#/components/schemas/TextOrInteger'}
        pass: {$ref: '#/components/schemas/Pass'}
        tier: {$ref: '#/components/schemas/Id'}

    Draw:
      type: object
      required: [user, key, number, roll, prize, claim, chancesLeft, createdAt]
      properties:
        user: {$ref: '#/components/schemas/Text'}
        key: {type: string}
        number: {$ref: '#/components/schemas/Count'}
        roll: {type: integer, minimum: 0, maximum: 999999999}
        prize: {anyOf: [{$ref: '#/components/schemas/ItemId'}, {type: 'null'}]}
        claim: {anyOf: [{$ref: '#/components/schemas/Claim'}, {type: 'null'}]}
        chancesLeft: {anyOf: [{$ref: '#/components/schemas/Count'}, {type: 'null'}]}
        createdAt: {$ref: '#/components/schemas/Time'}
        campaign: {$ref: '#/components/schemas/Id'}
        tier: {anyOf: [{$ref: '#/components/schemas/Id'}, {type: 'null'}]}

    DrawPage:
      type: object
      required: [draws, next]
      properties:
        draws: {type: array, items: {$ref: '#/components/schemas/Draw'}}
        next: {$ref: '#/components/schemas/Next'}

    NewGift:
      type: object
      required: [user, count]
      additionalProperties: false
      properties:
        user: {$ref: '#/components/schemas/TextOrInteger'}
        count: {$ref: '#/components/schemas/Quantity'}
        reason: {$ref: '#/components/schemas/Reason'}
        actor: {$ref: '#/components/schemas/TextOrInteger'}

    Gift:
      type: object
      required: [user, key, count, createdAt]
      properties:
        user: {$ref: '#/components/schemas/Text'}
        key: {type: string}
        count: {$ref: '#/components/schemas/Quantity'}
        createdAt: {$ref: '#/components/schemas/Time'}

    Chances:
      description: '`left` is null if unlimited, and `resetsAt` if there is no daily limit.'
      type: object
      required: [left, resetsAt]
      properties:
        left: {anyOf: [{$ref: '#/components/schemas/Count'}, {type: 'null'}]}
        resetsAt: {$ref: '#/components/schemas/TimeOrNull'}
        newDayHelps: {description: Whether the next day gives more., type: boolean}

    Event:
      type: object
      required: [campaign, seq, type, at, role, actor, reason, data]
      properties:
        campaign: {$ref: '#/components/schemas/Id'}
        seq: {$ref: '#/components/schemas/Count'}
        type: {$ref: '#/components/schemas/EventType'}
        at: {$ref: '#/components/schemas/Time'}
        role: {type: string, enum: [admin, app, system]}
        actor: {anyOf: [{$ref: '#/components/schemas/Text'}, {type: 'null'}]}
        reason: {anyOf: [{$ref: '#/components/schemas/Reason'}, {type: 'null'}]}
        data: {$ref: '#/components/schemas/EventData'}
        before: {description: 'The settings, item or claim that an edit or a change replaced.', type: object, additionalProperties: true}
        by: {description: The name of the key or token behind the change., type: [string, 'null']}
    EventType:
      type: string
      examples: [campaign.created, campaign.edited, campaign.paused, campaign.resumed, campaign.ended,
        item.added, item.edited, item.adjusted, claim.held, claim.confirmed, claim.confirmed_late,
        claim.cancelled, claim.refunded, claim.expired, draw.made, chances.given,
        item.removed, claim.extended, claim.changed, claim.partly_refunded, claim.imported, entry.made, entry.withdrawn,
        entry.skipped, raffle.closed, raffle.drawn, visitor.admitted, import.made, lost]
    EventData:
      description: The record as the change left it.
      anyOf:
        - {$ref: '#/components/schemas/Campaign'}
        - {$ref: '#/components/schemas/Item'}
        - {$ref: '#/components/schemas/Adjustment'}
        - {$ref: '#/components/schemas/Claim'}
        - {$ref: '#/components/schemas/Draw'}
        - {$ref: '#/components/schemas/Gift'}
        - {$ref: '#/components/schemas/Entry'}
        - description: For `import.made`.
          type: object
          required: [part, claims]
          properties: {part: {type: integer}, claims: {type: integer}}
        - {$ref: '#/components/schemas/Admission'}
        - description: For `lost`, the numbers that are passed over.
          type: object
          additionalProperties: false
          properties:
            from: {type: integer, format: int64}
            to: {type: integer, format: int64}

    Events:
      type: object
      required: [events]
      properties:
        events: {type: array, items: {$ref: '#/components/schemas/Event'}}

    Subscription:
      type: object
      required: [name, attended, events, ageMs, campaign]
      properties:
        name: {$ref: '#/components/schemas/Id'}
        attended: {description: 'Whether a node is delivering it, or it was lately pulled.', type: boolean}
        events: {description: 'Wanted, and not delivered yet.', type: integer}
        ageMs: {description: Of the oldest of those., type: integer}
        campaign: {anyOf: [{$ref: '#/components/schemas/Id'}, {type: 'null'}]}
        lastError: {description: 'Why a batch last failed, until it is through.', type: [string, 'null']}
        lastErrorAt: {$ref: '#/components/schemas/TimeOrNull'}
        receiver: {description: '`pull`, `handler`, or a webhook''s host with a digest of its URL.', type: [string, 'null']}
        otherReceiver: {description: 'One that a node has under this name, and does not deliver to.', type: [string, 'null']}
        types: {$ref: '#/components/schemas/WantedTypes'}
        campaigns: {$ref: '#/components/schemas/WantedCampaigns'}

    WantedTypes: {description: 'Each is exact, or ends in `.*`. Null is all.', type: [array, 'null'], minItems: 1, maxItems: 50, items: {type: string}}
    WantedCampaigns: {description: Null is all but tests., type: [array, 'null'], minItems: 1, maxItems: 100, items: {$ref: '#/components/schemas/Id'}}

    NewSubscription:
      type: object
      additionalProperties: false
      properties:
        types: {$ref: '#/components/schemas/WantedTypes'}
        campaigns: {$ref: '#/components/schemas/WantedCampaigns'}
        reason: {$ref: '#/components/schemas/Reason'}
        actor: {$ref: '#/components/schemas/TextOrInteger'}

    PulledSubscription:
      type: object
      required: [name, types, campaigns]
      properties:
        name: {$ref: '#/components/schemas/Id'}
        types: {$ref: '#/components/schemas/WantedTypes'}
        campaigns: {$ref: '#/components/schemas/WantedCampaigns'}

    Pull:
      type: object
      additionalProperties: false
      properties:
        waitMs: {description: Absent means 0., type: integer, minimum: 0, maximum: 30000}

    Batch:
      type: object
      required: [events]
      properties:
        events: {type: array, maxItems: 100, items: {$ref: '#/components/schemas/Event'}}
        receipt: {description: Absent if there are no events., type: string}

    Acknowledgement:
      type: object
      required: [receipt]
      additionalProperties: false
      properties:
        receipt: {type: string}

    Move:
      type: object
      required: [to]
      additionalProperties: false
      properties:
        to: {description: 'A webhook''s URL as the nodes are given it, `pull` or `handler`.', type: string}
        reason: {$ref: '#/components/schemas/Reason'}
        actor: {$ref: '#/components/schemas/TextOrInteger'}

    Subscriptions:
      type: object
      required: [subscriptions]
      properties:
        subscriptions: {type: array, items: {$ref: '#/components/schemas/Subscription'}}

    NewPolicy:
      type: object
      required: [rules]
      additionalProperties: false
      properties:
        id: {$ref: '#/components/schemas/Id'}
        rules: {type: array, minItems: 1, maxItems: 16, items: {$ref: '#/components/schemas/Rule'}}
        whenRedisDown: {$ref: '#/components/schemas/WhenRedisDown'}
        shadow: {description: Counts and never refuses., type: boolean}
        reason: {$ref: '#/components/schemas/Reason'}
        actor: {$ref: '#/components/schemas/TextOrInteger'}

    Policy:
      type: object
      required: [id, rules, whenRedisDown, shadow]
      properties:
        id: {$ref: '#/components/schemas/Id'}
        rules: {type: array, items: {$ref: '#/components/schemas/Rule'}}
        whenRedisDown: {$ref: '#/components/schemas/WhenRedisDown'}
        shadow: {description: Counts and never refuses., type: boolean}

    Policies:
      type: object
      required: [policies]
      properties:
        policies: {type: array, items: {$ref: '#/components/schemas/Policy'}}

    Acquisition:
      type: object
      required: [key]
      additionalProperties: false
      properties:
        key: {$ref: '#/components/schemas/TextOrInteger'}
        cost: {$ref: '#/components/schemas/Quantity'}

    Decision:
      type: object
      required: [allowed, rule, remaining, resetAfterMs, degraded]
      properties:
        allowed: {type: boolean}
        rule: {description: The tightest rule. The figures are its own., type: string}
        shadowRefused: {description: Present if only shadow mode let the call through., type: boolean}
        remaining: {$ref: '#/components/schemas/Count'}
        resetAfterMs: {$ref: '#/components/schemas/Count'}
        degraded: {description: Whether it was decided without Redis., type: boolean}
        limit: {description: From a look at a key., type: integer, format: int64}
        retryAfterMs: {description: From a look at a key., type: integer, format: int64}
        rules: {description: 'From a look at a key: what each rule says alone.', type: array, items: {$ref: '#/components/schemas/Decision'}}

    KeyRole: {type: string, enum: [viewer, support, app, admin]}
    Rights: {description: What a key may do beyond its role., type: array, items: {type: string, enum: [adjust, export, subscribe]}}

    NewKey:
      type: object
      required: [name, role]
      additionalProperties: false
      properties:
        name: {$ref: '#/components/schemas/Id'}
        role: {$ref: '#/components/schemas/KeyRole'}
        can: {$ref: '#/components/schemas/Rights'}
        campaigns: {description: They need not exist yet., type: array, minItems: 1, maxItems: 100, items: {$ref: '#/components/schemas/Id'}}
        expiresAt: {description: RFC 3339. Without an offset it is read in UTC., type: string}
        reason: {$ref: '#/components/schemas/Reason'}
        actor: {$ref: '#/components/schemas/TextOrInteger'}

    AccessKey:
      description: '`lastUsedAt` is right to within a minute.'
      type: object
      required: [name, role, can, campaigns, expiresAt, createdAt, createdBy, lastUsedAt]
      properties:
        name: {$ref: '#/components/schemas/Id'}
        role: {$ref: '#/components/schemas/KeyRole'}
        can: {$ref: '#/components/schemas/Rights'}
        campaigns: {description: Null is the whole ledger., type: [array, 'null'], items: {$ref: '#/components/schemas/Id'}}
        expiresAt: {$ref: '#/components/schemas/TimeOrNull'}
        createdAt: {$ref: '#/components/schemas/Time'}
        createdBy: {anyOf: [{$ref: '#/components/schemas/Id'}, {type: 'null'}]}
        lastUsedAt: {$ref: '#/components/schemas/TimeOrNull'}

    IssuedKey:
      type: object
      required: [name, role, can, campaigns, expiresAt, createdAt, createdBy, lastUsedAt, secret]
      properties:
        name: {$ref: '#/components/schemas/Id'}
        role: {$ref: '#/components/schemas/KeyRole'}
        can: {$ref: '#/components/schemas/Rights'}
        campaigns: {description: Null is the whole ledger., type: [array, 'null'], items: {$ref: '#/components/schemas/Id'}}
        expiresAt: {$ref: '#/components/schemas/TimeOrNull'}
        createdAt: {$ref: '#/components/schemas/Time'}
        createdBy: {anyOf: [{$ref: '#/components/schemas/Id'}, {type: 'null'}]}
        lastUsedAt: {$ref: '#/components/schemas/TimeOrNull'}
        secret: {description: The bearer token. Only its hash is stored., type: string}

    KeyPage:
      type: object
      required: [keys, next]
      properties:
        keys: {type: array, items: {$ref: '#/components/schemas/AccessKey'}}
        next: {$ref: '#/components/schemas/Next'}

    LogEntry:
      type: object
      required: [seq, at, action, subject, detail, by, actor, reason]
      properties:
        seq: {$ref: '#/components/schemas/Count'}
        at: {$ref: '#/components/schemas/Time'}
        action: {type: string, examples: [key.created, key.revoked, policy.set, policy.deleted, limit.reset, campaign.deleted, export.taken, room.revealed, codes.shown, subscription.set, subscription.moved, subscription.removed, ledger.moved, ledger.rolled_back, ledger.given_up, ledger.restored, commits.put_back, commits.lost]}
        subject: {description: 'The key, policy, campaign or subscription.', type: string}
        detail: {type: [string, 'null']}
        role: {type: string, enum: [admin, app, system]}
        by: {anyOf: [{$ref: '#/components/schemas/Id'}, {type: 'null'}]}
        actor: {anyOf: [{$ref: '#/components/schemas/Text'}, {type: 'null'}]}
        reason: {anyOf: [{$ref: '#/components/schemas/Reason'}, {type: 'null'}]}

    LogPage:
      type: object
      required: [entries, next]
      properties:
        entries: {type: array, items: {$ref: '#/components/schemas/LogEntry'}}
        next: {$ref: '#/components/schemas/Next'}

    Health:
      type: object
      required: [status]
      properties:
        status: {type: string, const: up}

    Ledger:
      type: object
      required: [state, synchronous, nodes, incidents]
      properties:
        state: {type: string, enum: [selling, waiting, down]}
        synchronous: {description: Whether commits wait for a replica; null if that cannot be read., type: [boolean, 'null']}
        nodes:
          type: array
          items:
            type: object
            required: [name, lastSeenAt, reported]
            properties:
              name: {type: string}
              lastSeenAt: {description: Null if only another node remembers it., type: [string, 'null'], format: date-time}
              reported: {type: boolean}
        incidents:
          description: The last ten of each shard, newest first.
          type: array
          items:
            type: object
            required: [cause, at, endedAt, givenUp, changesPutBack, campaignsWithGaps]
            properties:
              cause: {type: string, enum: [moved, rolled_back, restored]}
              at: {$ref: '#/components/schemas/Time'}
              endedAt: {type: [string, 'null'], format: date-time}
              givenUp: {type: array, items: {type: string}}
              changesPutBack: {$ref: '#/components/schemas/Count'}
              campaignsWithGaps: {$ref: '#/components/schemas/Count'}

    Reinstated:
      type: object
      required: [rows, refused]
      properties:
        rows: {description: 'Those that were made again, or brought up to their lost state.', $ref: '#/components/schemas/Count'}
        refused: {description: 'Those that are left to a person.', $ref: '#/components/schemas/Count'}

    Readiness:
      type: object
      required: [ledger, redis]
      properties:
        ledger: {type: string, const: up}
        redis: {type: string, enum: [none, up, down]}

    Problem:
      description: RFC 9457.
      type: object
      required: [title, status, code, detail]
      properties:
        title: {type: string}
        status: {type: integer}
        code: {$ref: '#/components/schemas/Code'}
        detail: {description: 'The cause, for people.', type: string}
        field: {description: With `invalid`., type: string}
        questions:
          description: With `invalid` from an import. Answer each in its query parameter, and send the file again.
          type: array
          items:
            type: object
            required: [parameter, detail, choices]
            properties:
              parameter: {type: string}
              detail: {type: string}
              choices: {type: array, items: {type: string}}
              guess: {type: string}
        available: {description: With `sold_out`., type: integer}
        held: {description: With `sold_out`. These may yet come back., type: integer}
        retryAfterMs: {description: With `rate_limited`., type: integer}
        rule: {description: With `rate_limited` from a policy., type: string}
        allowed: {description: With `rule`., type: boolean}
        remaining: {description: With `rule`., type: integer}
        resetAfterMs: {description: With `rule`., type: integer}
        degraded: {description: With `rule`., type: boolean}
        claim: {$ref: '#/components/schemas/Claim'}
        ledger: {description: From /readyz., type: string}
        redis: {description: From /readyz., type: string}
        item: {description: The item that the refusal is about., type: string}
        limit: {description: With `user_limit` from one of `limits`., type: string}
        nextReleaseAt: {description: With `sold_out` on paced stock., type: string, format: date-time}
        lines: {description: Each line of a basket that is at fault., type: array, items: {$ref: '#/components/schemas/RefusedLine'}}
    Code:
      type: string
      examples: [invalid, unauthorized, forbidden, not_found, method_not_allowed, timeout, gone,
        too_large, already_exists, stale, not_started, paused, ended, user_limit, no_chances, sold_out,
        hold_expired, claim_cancelled, claim_confirmed, below_committed, stock_changed, not_paused,
        not_ended, in_use, odds_fixed, key_reused, rate_limited, internal, unavailable, outcome_unknown,
        not_confirmed, over_refund, already_entered, not_closed, basket_changed, pass_required]
